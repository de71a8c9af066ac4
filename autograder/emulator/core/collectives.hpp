// Shuffles, votes and __syncwarp: the instructions at which a warp's lanes wait for one another.
#pragma once

#include "core/state.hpp"

namespace warplab::emulator {

/// Lets every group of lanes go on whose members have all arrived.
void complete_collectives(Warp& warp);

/// Runs the usual shuffle, in which all 32 lanes take part, with no waiting. False for any other step.
bool shuffle_whole_warp(const Step& step);

}  // namespace warplab::emulator
