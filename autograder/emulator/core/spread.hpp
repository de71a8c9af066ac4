// Runs a launch's blocks on several cores, with the result that one core would give.
#pragma once

#include "core/state.hpp"

namespace warplab::emulator {

/// Whether the kernel reads no array that it writes, and its blocks cannot tell in what order they run.
bool can_spread(const Grid& grid);

/// The outcome is that of running each block to its end, in order. Should two cores write one word, or one
/// meet a fault, the launch is run again in just that way; its inputs are still as they were. Observers hear
/// only of the launch, which has begun.
void spread_grid(Grid& grid, std::uint64_t seed);

}  // namespace warplab::emulator
