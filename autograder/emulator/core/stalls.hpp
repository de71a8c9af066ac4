// Watches the resident blocks of a kernel whose threads may wait for one another through memory.
#pragma once

#include "core/warp.hpp"

namespace warplab::emulator {

using Residents = std::vector<std::unique_ptr<Block>>;

class StallWatch {
public:
    explicit StallWatch(const Grid& grid) : grid_(grid), quiet_since_(grid.steps), turnover_(grid.steps) {}

    /// A block has started or ended.
    void note_turnover() { quiet_since_ = turnover_ = grid_.steps; }

    /// After each round: whether these blocks may be waiting for one that has not started.
    [[nodiscard]] bool wants_company(const Residents& residents);

    /// For when no more can start. It ends the program if the blocks have done nothing but wait for long.
    void rule_out_deadlock(const Residents& residents, std::size_t unstarted) const;

private:
    const Grid& grid_;
    std::uint64_t changes_ = 0;
    // Both are counts of the grid's steps.
    std::uint64_t quiet_since_;  ///< No memory has changed since, and no block has started or ended.
    std::uint64_t turnover_;
};

}  // namespace warplab::emulator
