// The part of a check that only a GPU has: the large cases and the timing.
#pragma once

#include <memory>

#include "check/trial.hpp"

namespace warplab {

/// The workers that are to be timed, warmed up.
struct Contestants;

/// Runs the large cases and all else that is not timed, so it may share the card. Throws a Rejection.
std::shared_ptr<Contestants> check_large_cases(const Trial& trial);

/// Needs the card to itself. Fills in the result's speed. Throws a Rejection for a wrong answer or a missed
/// bar.
void check_speed(const Trial& trial, Contestants& contestants, Result& result);

/// The most milliseconds that pass where no solution is timed: by the course file's speedup, else by the
/// card's calibration, else by the manifest's floor.
double allowed_without_reference(const SpeedBar& bar, const std::string& card, const Speed& speed);

}  // namespace warplab
