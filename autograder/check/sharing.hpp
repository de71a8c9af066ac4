// Whether the work is shared out among many threads and blocks, as every exercise asks.
#pragma once

#include "check/emulated.hpp"
#include "check/wide.hpp"

namespace warplab {

// Each throws a Rejection if the exercise asks for more, and lowers the result's efficiency.

/// By the work that each thread did, which only the emulator sees. It lets a worse miss of the gates stand.
void check_longest_thread(const Trial& trial, const Counted& counted, Result& result);

/// By the largest launches.
void check_breadth(const Trial& trial, const Breadth& breadth, Result& result);

}  // namespace warplab
