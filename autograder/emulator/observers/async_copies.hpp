// Finds uses of shared memory that an asynchronous copy may not have filled yet.
#pragma once

#include "core/state.hpp"

namespace warplab::emulator {

class AsyncCopyChecker : public Observer {
public:
    [[nodiscard]] bool wants_accesses() const override { return true; }
    void access(const Access& access) override;
    void copy_group(const Step& step) override;
    void barrier(const Block& block) override;
    void warp_barrier(const Warp& warp, Mask lanes) override;
    void block_begins(const Block& block) override;

private:
    /// How many of a thread's groups of copies have come so far.
    struct Groups {
        unsigned committed = 0;
        unsigned awaited = 0;
        unsigned known_to_warp = 0;
        unsigned known_to_block = 0;
    };

    Groups& groups_of(const Warp& warp, std::uint32_t thread) {
        return threads_[warp.block->slot][thread % threads_per_block];
    }

    std::vector<std::vector<Groups>> threads_;  ///< By the block's slot.
};

}  // namespace warplab::emulator
