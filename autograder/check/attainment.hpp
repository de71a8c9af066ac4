// Partial credit: how far a file that failed has come, beside the starter.
#pragma once

#include "check/trial.hpp"

namespace warplab {

/// Empty if the exercise gives no partial credit, or the file's fault allows none. On a GPU it needs the card
/// to itself.
std::vector<Attainment> attainments_of(const Trial& trial, const Result& result);

}  // namespace warplab
