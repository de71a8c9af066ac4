// The instructions after which every lane goes on to the next.
#pragma once

#include "core/state.hpp"

namespace warplab::emulator {

/// An instruction that ends a run gets a command with no handler.
Code make_code(const Program& program);

/// Runs a command with regard to its guard and to garbage, which its own handler may ignore.
void run_with_care(const Command& command, Registers& registers, Mask lanes);

[[gnu::cold]] void suspect_condition(const Frame& frame, const Instruction& instruction);

/// Those of the lanes whose guard holds.
inline Mask passing_lanes(const Frame& frame, const Instruction& instruction, Mask lanes) {
    if (instruction.guard == no_register) return lanes;
    if ((frame.garbage_in(instruction.guard).lanes & lanes) != 0) suspect_condition(frame, instruction);
    const Mask truths = frame.read(instruction.guard).truths;
    return lanes & (instruction.guard_negated ? ~truths : truths);
}

}  // namespace warplab::emulator
