// Checks that the code does what an exercise requires: it is there, it runs, and it does a real share of the
// work.
#pragma once

#include <functional>

#include "check/trial.hpp"

namespace warplab {

/// Whether the compiled code holds all that is required. Only then is there anything to run.
bool holds_requirements(const Trial& trial);

/// Throws a Rejection. `known_usage` may give that of the counted case, which saves running it.
void check_requirements(const Trial& trial, Notes& notes,
                        const std::function<protocol::Usage()>& known_usage = {});

}  // namespace warplab
