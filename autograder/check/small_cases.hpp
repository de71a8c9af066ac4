// The part of a check that needs no quiet GPU: the small cases, the checkers, leaks and who computed the
// answer.
#pragma once

#include <functional>

#include "check/trial.hpp"

namespace warplab {

/// Throws a Rejection with the smallest failure. Adds to `notes` what could not be checked.
/// Once the cases have passed, `meanwhile` is called while the checkers run.
void check_small_cases(const Trial& trial, std::vector<std::string>& notes,
                       const std::function<void()>& meanwhile);

}  // namespace warplab
