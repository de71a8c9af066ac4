// The card that the emulator models.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "rates.hpp"

namespace warplab {

/// The defaults are a T4's, unless a comment says otherwise.
struct ModelledCard {
    int architecture = 75;  ///< 75 for sm_75.

    unsigned threads_per_block = 1024;
    std::array<unsigned, 3> largest_block{1024, 1024, 64};
    std::array<unsigned, 3> largest_grid{2'147'483'647, 65'535, 65'535};
    std::size_t shared_per_block = std::size_t{48} << 10U;

    /// A T4 has 40. Programs size their grids by this, and every thread costs the emulator time.
    int multiprocessors = 4;
    unsigned threads_per_multiprocessor = 1024;
    unsigned blocks_per_multiprocessor = 16;
    int registers_per_multiprocessor = 65'536;
    /// This is also the most that one block can ask for.
    std::size_t shared_per_multiprocessor = std::size_t{64} << 10U;

    /// Far less than a T4's, so that a program that takes all free memory gets it.
    std::size_t memory = std::size_t{2} << 30U;
    std::size_t pitch_alignment = 512;
    int l2_cache = 4 << 20;
    int clock_khz = 1'590'000;
    int memory_clock_khz = 5'001'000;
    int memory_bus_bits = 256;
    Rates rates;

    static constexpr unsigned registers_per_thread = 255;

    /// The most registers that each thread of such a block can have. They are handed out in eights, to four
    /// warps at a time.
    [[nodiscard]] constexpr unsigned registers_for(unsigned threads) const {
        const unsigned share =
            static_cast<unsigned>(registers_per_multiprocessor) / ((threads + 127) / 128 * 128);
        return std::min(share / 8 * 8, registers_per_thread);
    }

    /// The largest block whose threads can each have so many registers.
    [[nodiscard]] constexpr unsigned threads_for(unsigned registers) const {
        const unsigned threads =
            static_cast<unsigned>(registers_per_multiprocessor) / ((registers + 7) / 8 * 8);
        return std::min(threads / 128 * 128, threads_per_block);
    }
};

constexpr ModelledCard usual_card;

/// Calls `visit(name, figure)` for each figure of a card's file. The other limits are the same on all cards.
template <class Card, class Visit>
void for_each_figure(Card& card, const Visit& visit) {
#define WARPLAB_LIMIT(name) visit(#name, card.name);
    WARPLAB_LIMIT(architecture)
    WARPLAB_LIMIT(multiprocessors)
    WARPLAB_LIMIT(threads_per_multiprocessor)
    WARPLAB_LIMIT(blocks_per_multiprocessor)
    WARPLAB_LIMIT(registers_per_multiprocessor)
    WARPLAB_LIMIT(shared_per_multiprocessor)
    WARPLAB_LIMIT(memory)
    WARPLAB_LIMIT(l2_cache)
    WARPLAB_LIMIT(clock_khz)
    WARPLAB_LIMIT(memory_clock_khz)
    WARPLAB_LIMIT(memory_bus_bits)
#undef WARPLAB_LIMIT
#define WARPLAB_RATE(name) visit(#name, card.rates.name);
    WARPLAB_RATES(WARPLAB_RATE)
#undef WARPLAB_RATE
}

}  // namespace warplab
