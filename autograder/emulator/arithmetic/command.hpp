// An instruction in the form that runs fastest: a function, and where its first operands lie.
#pragma once

#include <cstddef>

#include "arithmetic/lanes.hpp"

namespace warplab::emulator {

/// Where an operand lies: so many bytes into a frame's registers (bank 0) or the program's constants (1).
struct Slot {
    std::uint32_t bank = 1;
    std::uint32_t offset = 0;
};

struct Registers {
    std::array<Lanes*, 2> banks{};

    [[nodiscard]] Lanes& operator[](Slot slot) const {
        return *reinterpret_cast<Lanes*>(reinterpret_cast<std::byte*>(banks[slot.bank]) + slot.offset);
    }
};

struct Command;
struct Instruction;

/// It changes the active lanes alone. A destination may be one of the sources.
using Handler = void (*)(const Command& command, Registers& registers, Mask active);

struct Command {
    Handler run = nullptr;
    Slot destination;
    std::array<Slot, 4> sources;
    std::uint32_t options = 0;
    const Instruction* instruction = nullptr;  ///< It has all the operands, however many.
};

// Baseline x86-64 has narrow vectors and no fused multiply-add, so the busiest handlers are compiled twice.
#ifdef __x86_64__
template <Handler handler>
[[gnu::target("avx2,fma"), gnu::flatten]] void with_avx2(const Command& command, Registers& registers,
                                                         Mask active) {
    handler(command, registers, active);
}
#endif

/// `wide` for a processor with wide vectors, and else `plain`.
template <Handler wide, Handler plain = wide>
Handler fastest() {
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? with_avx2<wide> : plain;
#else
    return wide;
#endif
}

}  // namespace warplab::emulator
