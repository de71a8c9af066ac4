// The timed case on the emulator's cost model.
#pragma once

#include "check/trial.hpp"

namespace warplab {

/// An estimate may miss the bar by this factor and still pass. docs/estimates.md shows the errors behind it.
constexpr double known_error = 1.5;

struct TimedRun {
    std::string input;
    std::optional<TimeEstimate> time;  ///< Empty if the sampled run did not end, or met a fault.
};

/// It runs a sample of each large launch, so nothing is judged. The inputs are the same for every seed.
TimedRun estimate_timed_case(const Trial& trial, const NamedCard& card);

/// The solution's estimate on the exercise's card, or without a solution the calibration file's.
std::optional<CalibratedTime> reference_estimate(const Trial& trial);

/// What a calibration file calls a card's estimates.
inline std::string calibration_name(const NamedCard& card) {
    return "estimates for " + card.name;
}

/// Fills in the result's estimate, or a note on why there is none.
void record_estimate(const Trial& trial, const TimedRun& run, const std::optional<CalibratedTime>& reference,
                     Result& result);

/// The finding for an estimate that misses the bar by more than the known error.
std::optional<Finding> judge_estimate(const Trial& trial, const TimedRun& run, Result& result);

}  // namespace warplab
