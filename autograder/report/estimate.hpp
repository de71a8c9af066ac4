// The cost model's results in a beginner's words.
#pragma once

#include <string>

#include "course/cards.hpp"

#include "emulator/terms/estimate.hpp"

namespace warplab {

/// A sentence or two on where most of the time goes.
std::string greatest_cost(const TimeEstimate& time);

/// The longest launches, each with its bound, its occupancy and its place on the roofline.
std::string format_estimate(const TimeEstimate& time, const NamedCard& card);

}  // namespace warplab
