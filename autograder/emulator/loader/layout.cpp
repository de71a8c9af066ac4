#include "loader/layout.hpp"

#include <algorithm>
#include <limits>

namespace warplab::emulator {
namespace {

/// The weak topological order of Bourdoncle, "Efficient chaotic iteration strategies with widenings".
class BlockOrder {
public:
    explicit BlockOrder(const std::vector<BasicBlock>& blocks) : blocks_(blocks), numbers_(blocks.size()) {
        visit(0);
        std::reverse(order.begin(), order.end());
    }

    std::vector<std::uint32_t> order;

private:
    static constexpr unsigned placed = std::numeric_limits<unsigned>::max();

    [[nodiscard]] std::vector<std::uint32_t> successors(std::uint32_t block) const {
        const Instruction& last = blocks_[block].back();
        if (last.op != Op::branch) return {};
        return {std::max(last.target, last.fallthrough), std::min(last.target, last.fallthrough)};
    }

    /// Returns the number of the outermost block on the stack that this one leads back to.
    unsigned visit(std::uint32_t block) {
        stack_.push_back(block);
        unsigned head = numbers_[block] = ++count_;
        bool loops = false;
        for (const std::uint32_t next : successors(block)) {
            const unsigned reached = numbers_[next] == 0 ? visit(next) : numbers_[next];
            loops = loops || reached <= head;
            head = std::min(head, reached);
        }
        if (head != numbers_[block]) return head;

        numbers_[block] = placed;
        for (; stack_.back() != block; stack_.pop_back()) numbers_[stack_.back()] = 0;
        stack_.pop_back();
        for (const std::uint32_t next : successors(block)) {
            if (loops && numbers_[next] == 0) visit(next);  // The loop's body, now without its way back.
        }
        order.push_back(block);
        return head;
    }

    const std::vector<BasicBlock>& blocks_;
    std::vector<unsigned> numbers_;
    std::vector<std::uint32_t> stack_;
    unsigned count_ = 0;
};

struct Life {
    const BasicBlock* block = nullptr;  ///< Where it first occurs.
    const Instruction* last = nullptr;
    bool temporary = false;  ///< It is set before it is read, and occurs in that block alone.
    RegisterId slot = no_register;
};

std::vector<Life> find_lives(std::vector<BasicBlock>& blocks, std::size_t registers) {
    std::vector<Life> lives(registers);
    for (BasicBlock& block : blocks) {
        for (Instruction& instruction : block) {
            instruction.for_each_register([&](RegisterId id, bool written) {
                if (id < 0) return;
                Life& life = lives[id];
                if (life.block == nullptr)
                    life = {&block, nullptr, written && instruction.guard == no_register};
                life.temporary = life.temporary && life.block == &block;
                life.last = &instruction;
            });
        }
    }
    return lives;
}

}  // namespace

std::vector<Instruction> lay_out(const std::vector<BasicBlock>& blocks) {
    std::vector<Instruction> code;
    std::vector<std::uint32_t> starts(blocks.size());
    for (const std::uint32_t block : BlockOrder(blocks).order) {
        starts[block] = static_cast<std::uint32_t>(code.size());
        code.insert(code.end(), blocks[block].begin(), blocks[block].end());
    }
    for (Instruction& instruction : code) {
        if (instruction.op != Op::branch) continue;
        instruction.target = starts[instruction.target];
        instruction.fallthrough = starts[instruction.fallthrough];
    }
    return code;
}

void reuse_registers(std::vector<BasicBlock>& blocks, Routine& routine) {
    std::vector<Life> lives = find_lives(blocks, routine.register_count);
    RegisterId slots = 0;
    std::vector<RegisterId> spare;
    for (Preset& preset : routine.presets) preset.id = lives[preset.id].slot = slots++;
    for (BasicBlock& block : blocks) {
        for (Instruction& instruction : block) {
            std::vector<RegisterId>
                ended;  // Not free before the instruction is over: it may write lane by lane.
            instruction.for_each_register([&](RegisterId& id, bool /*written*/) {
                if (id < 0) return;
                Life& life = lives[id];
                if (life.slot == no_register && life.temporary && !spare.empty()) {
                    life.slot = spare.back();
                    spare.pop_back();
                }
                if (life.slot == no_register) life.slot = slots++;
                if (life.temporary && life.last == &instruction) {
                    ended.push_back(life.slot);
                    life.last = nullptr;
                }
                id = life.slot;
            });
            spare.insert(spare.end(), ended.begin(), ended.end());
        }
    }
    for (RegisterId& id : routine.unset_registers) id = lives[id].slot;
    routine.register_count = static_cast<std::size_t>(slots);
}

}  // namespace warplab::emulator
