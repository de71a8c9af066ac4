#include "loader/graph.hpp"

#include <algorithm>
#include <utility>

namespace warplab::emulator {
namespace {

using Edges = std::vector<std::vector<std::uint32_t>>;

void add_in_postorder(const Edges& edges, std::uint32_t node, std::vector<bool>& seen,
                      std::vector<std::uint32_t>& order) {
    seen[node] = true;
    for (const std::uint32_t next : edges[node]) {
        if (!seen[next]) add_in_postorder(edges, next, seen, order);
    }
    order.push_back(node);
}

}  // namespace

FlowGraph::FlowGraph(const std::vector<BasicBlock>& blocks) : successors_(blocks.size()) {
    for (std::uint32_t block = 0; block < blocks.size(); ++block) {
        const Instruction& last = blocks[block].back();
        if (last.op == Op::leave || last.op == Op::exit) exits_.push_back(block);
        if (last.op != Op::branch) continue;
        successors_[block].push_back(last.target);
        if (last.fallthrough != last.target) successors_[block].push_back(last.fallthrough);
    }
}

std::vector<std::uint32_t> FlowGraph::reached_from(std::uint32_t block, std::uint32_t limit) const {
    std::vector<std::uint32_t> reached;
    std::vector<bool> seen(successors_.size());
    for (std::size_t done = 0;; block = reached[done++]) {
        for (const std::uint32_t next : successors_[block]) {
            if (next != limit && !seen[next]) reached.push_back(next);
            seen[next] = true;
        }
        if (done == reached.size()) return reached;
    }
}

// Cooper, Harvey and Kennedy, "A simple, fast dominance algorithm", on the reversed graph.
std::vector<std::uint32_t> FlowGraph::post_dominators() const {
    const auto end = static_cast<std::uint32_t>(successors_.size());
    Edges predecessors(successors_.size());
    for (std::uint32_t block = 0; block < end; ++block) {
        for (const std::uint32_t next : successors_[block]) predecessors[next].push_back(block);
    }
    predecessors.push_back(exits_);
    std::vector<bool> seen(predecessors.size());
    std::vector<std::uint32_t> order;
    add_in_postorder(predecessors, end, seen, order);
    std::vector<std::size_t> ranks(predecessors.size());
    for (std::size_t i = 0; i < order.size(); ++i) ranks[order[i]] = i;

    std::vector<std::uint32_t> dominators(predecessors.size(), none);
    const auto common = [&](std::uint32_t a, std::uint32_t b) {
        while (a != b) {
            std::uint32_t& lower = ranks[a] < ranks[b] ? a : b;
            lower = dominators[lower];
        }
        return a;
    };
    for (bool changed = true; std::exchange(changed, false);) {
        for (auto block = order.rbegin() + 1; block != order.rend(); ++block) {
            std::uint32_t found = successors_[*block].empty() ? end : none;
            for (const std::uint32_t next : successors_[*block]) {
                if (dominators[next] != none) found = found == none ? next : common(found, next);
            }
            changed = std::exchange(dominators[*block], found) != found || changed;
        }
    }
    std::ranges::replace(dominators, end, none);
    return dominators;
}

}  // namespace warplab::emulator
