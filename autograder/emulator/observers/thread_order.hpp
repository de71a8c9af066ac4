// Which accesses by the threads of one launch are ordered before which.
#pragma once

#include "core/state.hpp"
#include "observers/history.hpp"

namespace warplab::emulator {

class ThreadOrder {
public:
    ThreadOrder(const Launch& launch, Timeline& timeline)
        : timeline_(timeline), handovers_(launch.kernel.routine->has_fence ? launch.blocks() : 0) {}

    /// A block's start counts as a barrier.
    void begin(const Block& block);
    void barrier(const Block& block) { blocks_[block.slot].barrier = timeline_.tick(); }
    void warp_barrier(const Warp& warp, Mask lanes);
    void fence(const Block& block);

    /// For an atomic or a volatile access, by which a block may hand data over or learn that some is ready.
    void synchronising_access(const Block& block, const Instruction& instruction);

    [[nodiscard]] Time last_barrier(const Block& block) const { return blocks_[block.slot].barrier; }

    /// Whether another thread's access comes before what this thread of the warp does now.
    [[nodiscard]] bool is_ordered(const Stamp& earlier, bool writes, std::uint32_t thread,
                                  const Warp& warp) const;

private:
    struct BlockTimes {
        Time barrier = 0;
        Time poll = 0;
    };

    /// When the lanes of a warp last waited for one another.
    struct WarpTimes {
        Time all = 0;
        std::vector<std::array<Time, warp_size>> pairs;  ///< Empty until only some of them do.
    };

    struct Handover {
        Time fence = 0;
        Time signal = 0;
    };

    Timeline& timeline_;
    std::vector<BlockTimes> blocks_;   ///< By slot.
    std::vector<WarpTimes> warps_;     ///< By slot.
    std::vector<Handover> handovers_;  ///< For each block. Empty if the kernel has no fence.
};

}  // namespace warplab::emulator
