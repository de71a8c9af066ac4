// What every way of scheduling a launch does with its blocks.
#pragma once

#include "core/warp.hpp"

namespace warplab::emulator {

constexpr std::uint64_t steps_between_news = 1U << 22U;

/// Hands the kernel its arguments, and tells the observers.
void begin_launch(Grid& grid);

/// It can run one block after another.
std::unique_ptr<Block> make_block(Grid& grid, std::size_t slot);

void start_block(Block& block, std::size_t number);

inline bool is_done(const Block& block) {
    return std::ranges::all_of(block.warps, [](const Warp& warp) { return warp.live == 0; });
}

[[noreturn]] void stop_over_budget(const Grid& grid, Place place);

/// Ends the program, for a warp that is still running when the budget is spent.
void give_up(const Warp& warp);

}  // namespace warplab::emulator
