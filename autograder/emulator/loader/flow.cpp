#include "loader/flow.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace warplab::emulator {
namespace {

/// The instructions that set each register.
using Setters = std::vector<std::vector<const Instruction*>>;

Setters find_setters(const std::vector<BasicBlock>& blocks, const Routine& routine) {
    Setters setters(routine.register_count);
    for (const BasicBlock& block : blocks) {
        for (const Instruction& instruction : block) {
            for (const RegisterId id : instruction.destinations) setters[id].push_back(&instruction);
        }
    }
    return setters;
}

/// The loads and atomics whose results reach these registers through instructions that `passes` accepts.
template <class Passes>
std::vector<const Instruction*> reads_behind(const Setters& setters, std::vector<RegisterId> open,
                                             const Passes& passes) {
    std::vector<const Instruction*> reads;
    for (std::set<RegisterId> seen; !open.empty();) {
        const RegisterId id = open.back();
        open.pop_back();
        if (id < 0 || !seen.insert(id).second) continue;
        for (const Instruction* setter : setters[id]) {
            if (setter->op == Op::load || setter->op == Op::atomic) {
                reads.push_back(setter);
            } else if (passes(*setter)) {
                open.insert(open.end(), setter->sources.begin(), setter->sources.end());
            }
        }
    }
    return reads;
}

bool comes_from_memory(const Setters& setters, std::vector<RegisterId> registers) {
    return !reads_behind(setters, std::move(registers), [](const Instruction&) { return true; }).empty();
}

}  // namespace

std::vector<RegisterId> find_unset_registers(std::vector<BasicBlock>& blocks, const Routine& routine) {
    using Blocks = std::vector<std::uint32_t>;
    std::vector<Blocks> predecessors(blocks.size());
    std::vector<Blocks> setters(routine.register_count);
    std::vector<Blocks> early_readers(routine.register_count);
    for (std::uint32_t block = 0; block < blocks.size(); ++block) {
        for (Instruction& instruction : blocks[block]) {
            instruction.for_each_register([&](RegisterId id, bool written) {
                if (id < 0 || (!setters[id].empty() && setters[id].back() == block)) return;
                if (!written) early_readers[id].push_back(block);
                if (written && instruction.guard == no_register) setters[id].push_back(block);
            });
            if (instruction.op != Op::branch) continue;
            for (const std::uint32_t next : {instruction.target, instruction.fallthrough})
                predecessors[next].push_back(block);
        }
    }
    for (const Preset& preset : routine.presets) early_readers[preset.id].clear();

    std::vector<RegisterId> unset;
    std::vector<RegisterId> closed_for(blocks.size(), no_register);
    for (RegisterId id = 0; id < static_cast<RegisterId>(routine.register_count); ++id) {
        for (const std::uint32_t block : setters[id]) closed_for[block] = id;
        Blocks open = early_readers[id];
        while (!open.empty() && open.back() != 0) {
            const std::uint32_t block = open.back();
            open.pop_back();
            for (const std::uint32_t before : predecessors[block]) {
                if (std::exchange(closed_for[before], id) != id) open.push_back(before);
            }
        }
        if (!open.empty()) unset.push_back(id);
    }
    return unset;
}

void drop_moves_of_constants(std::vector<BasicBlock>& blocks, const Routine& routine) {
    std::vector<int> writes(routine.register_count);
    for (const RegisterId id : routine.unset_registers) ++writes[id];
    for (const BasicBlock& block : blocks) {
        for (const Instruction& instruction : block) {
            for (const RegisterId id : instruction.destinations) ++writes[id];
        }
    }
    std::vector<RegisterId> fixed(routine.register_count, no_register);
    for (const Preset& preset : routine.presets) fixed[preset.id] = preset.id;
    const auto value_of = [&](RegisterId id) { return id < 0 ? id : fixed[id]; };
    for (BasicBlock& block : blocks) {
        BasicBlock kept;
        for (Instruction& instruction : block) {
            if (instruction.moves && instruction.guard == no_register &&
                writes[instruction.destinations[0]] == 1 && value_of(instruction.sources[0]) != no_register) {
                fixed[instruction.destinations[0]] = value_of(instruction.sources[0]);
            } else {
                kept.push_back(std::move(instruction));
            }
        }
        block = std::move(kept);
    }
    for (BasicBlock& block : blocks) {
        for (Instruction& instruction : block) {
            instruction.for_each_register([&](RegisterId& id, bool /*written*/) {
                if (value_of(id) != no_register) id = value_of(id);
            });
        }
    }
}

Roots find_roots(const std::vector<BasicBlock>& blocks, const Routine& routine, bool of_writes) {
    const auto is_built_in = [](const CallSite& call) {
        return call.callee == "vprintf" || call.ends_the_program();
    };
    if (!std::ranges::all_of(routine.calls, is_built_in)) return std::nullopt;
    Setters setters = find_setters(blocks, routine);
    std::vector<RegisterId> open;
    for (const BasicBlock& block : blocks) {
        for (const Instruction& instruction : block) {
            if (instruction.op == (of_writes ? Op::store : Op::load) || instruction.op == Op::atomic)
                open.push_back(instruction.base);
        }
    }
    std::set<RegisterId> roots;
    while (!open.empty()) {
        const RegisterId id = open.back();
        open.pop_back();
        if (id < 0) {
            roots.insert(id);
            continue;
        }
        for (const Instruction* setter : std::exchange(setters[id], {})) {
            const bool from_memory = setter->op == Op::load || setter->op == Op::atomic;
            if (from_memory && setter->width == sizeof(void*) && setter->type != 'f') return std::nullopt;
            if (!from_memory) open.insert(open.end(), setter->sources.begin(), setter->sources.end());
        }
    }
    return std::vector(roots.begin(), roots.end());
}

bool branches_on_memory(const std::vector<BasicBlock>& blocks, const Routine& routine) {
    std::vector<RegisterId> guards;
    guards.reserve(blocks.size());
    for (const BasicBlock& block : blocks) guards.push_back(block.back().guard);
    return comes_from_memory(find_setters(blocks, routine), std::move(guards));
}

void mark_relinks(std::vector<BasicBlock>& blocks, const Routine& routine) {
    const Setters setters = find_setters(blocks, routine);
    const auto keeps_value = [](const Instruction& each) { return each.copies || each.picks; };
    // What comes from a call or a local variable cannot be followed, and gets the benefit of the doubt.
    const auto follows_link = [&](const Instruction* read) {
        return read->is_private || comes_from_memory(setters, {read->base});
    };
    for (BasicBlock& block : blocks) {
        for (Instruction& each : block) {
            if (each.op == Op::store && !each.is_private && each.type != 'f')
                each.relinks =
                    std::ranges::any_of(reads_behind(setters, each.sources, keeps_value), follows_link);
        }
    }
}

}  // namespace warplab::emulator
