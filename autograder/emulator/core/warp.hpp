// Runs one warp.
#pragma once

#include "core/state.hpp"

namespace warplab::emulator {

enum class Progress {
    running,
    spinning,  ///< It polls memory that nothing is changing.
    waiting,   ///< All of its lanes have ended or are at a barrier.
};

/// Runs about `quantum` instructions, always of the lanes at the lowest place, so that parted lanes meet
/// again.
Progress run_warp(Warp& warp, std::uint64_t quantum);

}  // namespace warplab::emulator
