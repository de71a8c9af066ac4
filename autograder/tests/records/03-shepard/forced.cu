// The record with its filter on every input, also where that does not pay or no card has the instruction.
#define RECORD_ALWAYS_FILTERS
#include "../../../../solutions/03-shepard/record.cu"
