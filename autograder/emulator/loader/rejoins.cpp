#include "loader/rejoins.hpp"

#include <algorithm>
#include <utility>

#include "loader/graph.hpp"

namespace warplab::emulator {
namespace {

/// What a thread may still come to.
struct Prospect {
    bool barrier = false;
    int last_effect = 0;  ///< The highest line with an effect, or 0.
};

class RejoinFinder {
public:
    RejoinFinder(std::vector<BasicBlock>& blocks, Routine& routine,
                 const std::set<std::string>& with_barriers)
        : blocks_(blocks), routine_(routine), graph_(blocks) {
        std::uint32_t count = 0;
        for (BasicBlock& block : blocks) {
            for (Instruction& each : block) {
                const bool calls_one =
                    each.op == Op::call && with_barriers.contains(routine.calls[each.target].callee);
                if (each.op == Op::barrier || calls_one) each.halt = ++count;
            }
        }
        has_halts_ = count > 0;
    }

    void mark() {
        if (!has_halts_) return;
        const std::vector<std::uint32_t> meetings = graph_.post_dominators();
        std::map<std::uint32_t, Rejoin> found;
        for (std::uint32_t block = 0; block < blocks_.size(); ++block) {
            if (graph_.forks(block) && meetings[block] != FlowGraph::none)
                add_fork(block, meetings[block], found[meetings[block]]);
        }
        for (std::uint32_t block = 0; block < blocks_.size(); ++block) mark_returns(block);
        for (auto& [block, rejoin] : found) {
            if (!rejoin.halts.empty()) insert(block, 0, std::move(rejoin));
        }
    }

private:
    [[nodiscard]] Prospect prospect_from(std::uint32_t block, std::size_t position) const {
        Prospect prospect;
        const auto include = [&](std::uint32_t number, std::size_t first) {
            for (std::size_t i = first; i < blocks_[number].size(); ++i) {
                const Instruction& each = blocks_[number][i];
                prospect.barrier = prospect.barrier || each.halt != 0;
                if (each.has_effect)
                    prospect.last_effect = std::max(prospect.last_effect, each.location.line);
            }
        };
        include(block, position);
        for (const std::uint32_t later : graph_.reached_from(block)) include(later, 0);
        return prospect;
    }

    /// The optimiser may send a `return` through the block that ends its scope, with a flag to tell it from
    /// the threads that go on.
    [[nodiscard]] bool sorts_by_flag(const BasicBlock& block) const {
        std::vector<RegisterId> tested{block.back().guard};
        for (auto each = block.rbegin(); each != block.rend(); ++each) {
            if (!each->destinations.empty() && std::ranges::count(tested, each->destinations[0]) > 0)
                tested.insert(tested.end(), each->sources.begin(), each->sources.end());
        }
        return std::ranges::any_of(tested, [&](RegisterId id) {
            int constants = 0;
            for (const BasicBlock& other : blocks_) {
                for (const Instruction& each : other) {
                    if (std::ranges::count(each.destinations, id) == 0) continue;
                    if (!each.moves || each.sources[0] >= 0) return false;
                    ++constants;
                }
            }
            return constants > 1;
        });
    }

    /// What the branch that ends a block tests: the operands of its comparison, or else its predicate.
    [[nodiscard]] std::vector<RegisterId> tested_by(std::uint32_t block) const {
        const RegisterId guard = blocks_[block].back().guard;
        for (const Instruction& each : blocks_[block]) {
            if (!each.destinations.empty() && each.destinations[0] == guard)
                return {each.sources.begin(), each.sources.end()};
        }
        return {guard};
    }

    /// Or it may repeat the test that led to the `return`.
    [[nodiscard]] bool sorts_again(std::uint32_t fork, std::uint32_t meeting) const {
        return fork != meeting && graph_.forks(meeting) && tested_by(fork) == tested_by(meeting);
    }

    void add_fork(std::uint32_t fork, std::uint32_t meeting, Rejoin& rejoin) const {
        std::optional<Prospect> prospect;
        for (const std::uint32_t block : graph_.reached_from(fork, meeting)) {
            for (const Instruction& each : blocks_[block]) {
                if (each.halt == 0) continue;
                if (!prospect) {
                    prospect = prospect_from(meeting, 0);
                    rejoin.leads_to_barrier =
                        prospect->barrier && !sorts_by_flag(blocks_[meeting]) && !sorts_again(fork, meeting);
                }
                // The only way out of an endless loop may be a return, whose last steps stand in the loop.
                const bool loops = std::ranges::count(graph_.reached_from(block, meeting), block) > 0;
                if (rejoin.leads_to_barrier || prospect->last_effect >= (loops ? each.location.line : 1))
                    rejoin.halts.insert(each.halt);
            }
        }
    }

    /// A return from a device function skips its barriers, and the caller goes on.
    void mark_returns(std::uint32_t block) {
        for (std::size_t i = 0; i < blocks_[block].size(); ++i) {
            const Instruction& each = blocks_[block][i];
            if (each.op != Op::call || each.halt == 0) continue;
            const Prospect prospect = prospect_from(block, i + 1);
            if (prospect.barrier || prospect.last_effect > 0)
                insert(block, i + 1, {{each.halt}, prospect.barrier});
        }
    }

    void insert(std::uint32_t block, std::size_t position, Rejoin rejoin) {
        const auto place = blocks_[block].begin() + static_cast<std::ptrdiff_t>(position);
        blocks_[block].insert(place, {.op = Op::rejoin,
                                      .arithmetic = {.cost = 0},
                                      .target = static_cast<std::uint32_t>(routine_.rejoins.size()),
                                      .location = place->location});
        routine_.rejoins.push_back(std::move(rejoin));
    }

    std::vector<BasicBlock>& blocks_;
    Routine& routine_;
    FlowGraph graph_;
    bool has_halts_ = false;
};

}  // namespace

std::set<std::string> functions_with_barriers(const Module& module) {
    std::set<std::string> names;
    const auto is_known = [&](const Operand& operand) { return names.contains(operand.name); };
    const auto halts = [&](const Statement& each) {
        if (each.opcode == "call") return std::ranges::any_of(each.operands, is_known);
        return (each.opcode == "bar" || each.opcode == "barrier") && !each.has("warp");
    };
    for (bool grew = true; std::exchange(grew, false);) {
        for (const Function& function : module.functions) {
            if (!function.is_kernel && std::ranges::any_of(function.body, halts))
                grew = names.insert(function.name).second || grew;
        }
    }
    return names;
}

void mark_rejoins(std::vector<BasicBlock>& blocks, Routine& routine,
                  const std::set<std::string>& with_barriers) {
    RejoinFinder(blocks, routine, with_barriers).mark();
}

}  // namespace warplab::emulator
