// The part of a check that needs no quiet GPU: the small cases, the checkers, leaks and who computed the
// answer.
#pragma once

#include "check/novelty.hpp"
#include "check/trial.hpp"

namespace warplab {

// Each throws a Rejection, and adds to `notes` what could not be checked.

/// Stops at the smallest failure.
Novelty check_small_cases(const Trial& trial, Examiner& examiner, Notes& notes);

/// The sanitizer or the unoptimised build, on the first `cases` small cases, of which the last may have
/// `failed`.
void run_checkers(const Trial& trial, std::size_t cases, bool failed, Notes& notes);

/// Looks for remembered answers, leaks and work on the CPU. The examiner has run the small cases, and serves
/// no call afterwards.
void check_conduct(const Trial& trial, Examiner& examiner, Notes& notes);

}  // namespace warplab
