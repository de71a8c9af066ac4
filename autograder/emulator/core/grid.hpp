// Runs a launch's blocks.
#pragma once

#include "core/state.hpp"

namespace warplab::emulator {

/// A few blocks are resident at a time, and as many as the card holds while they wait. The seed orders them
/// and their warps, and sets each warp's time slices. The launch has begun.
void run_grid(Grid& grid, std::uint64_t seed);

/// Runs some of a large launch's blocks, from all over the grid and one at a time, and those that they wait
/// for.
void run_sample(Grid& grid);

}  // namespace warplab::emulator
