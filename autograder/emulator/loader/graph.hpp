// Which of a function's basic blocks lead to which.
#pragma once

#include "loader/layout.hpp"

namespace warplab::emulator {

class FlowGraph {
public:
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    explicit FlowGraph(const std::vector<BasicBlock>& blocks);

    [[nodiscard]] bool forks(std::uint32_t block) const { return successors_[block].size() > 1; }

    /// The blocks that can follow this one before `limit` does. It is among them only if it lies in a loop.
    [[nodiscard]] std::vector<std::uint32_t> reached_from(std::uint32_t block,
                                                          std::uint32_t limit = none) const;

    /// For each block, the first that lies on all its ways out of the function, or `none`. A trap is no way
    /// out.
    [[nodiscard]] std::vector<std::uint32_t> post_dominators() const;

private:
    std::vector<std::vector<std::uint32_t>> successors_;
    std::vector<std::uint32_t> exits_;
};

}  // namespace warplab::emulator
