#include "core/step.hpp"

#include "core/access.hpp"
#include "core/skips.hpp"
#include "core/tensor.hpp"
#include "core/unset_reads.hpp"

namespace warplab::emulator {
namespace {

/// The garbage in a result. A select, and a logical operation that one side decides, ignore the other side.
[[gnu::cold]] Garbage garbage_in_result(const Frame& frame, const Instruction& instruction, Mask active) {
    const auto& sources = instruction.sources;
    std::array<Mask, 4> used{active, active, active, active};
    if (instruction.op == Op::select) {
        used[0] &= frame.read(sources[2]).truths;
        used[1] &= ~used[0];
    } else if (instruction.op != Op::arithmetic) {
        for (std::size_t i = 0; i < 2; ++i) {
            const Mask truths = frame.read(sources[i]).truths;
            used[1 - i] &=
                frame.garbage_in(sources[i]).lanes | (instruction.op == Op::conjunction ? truths : ~truths);
        }
    }
    Garbage garbage;
    for (std::size_t i = 0; i < sources.size(); ++i)
        garbage.take(frame.garbage_in(sources[i]), used[i], instruction.id);
    garbage.origin.computed = garbage.origin.computed || !instruction.copies;
    return garbage;
}

Variant space_of(const Grid& grid, std::uint64_t address) {
    if (address_map::is_shared(address)) return Variant::shared;
    if (address_map::is_local(address)) return Variant::local;
    const Region* region = grid.memory.find(address);
    return region != nullptr && region->space == Space::constant ? Variant::constant : Variant::global;
}

void run_rare(const Command& command, Registers& registers, Mask active) {
    const Step step = step_of(command, registers, active);
    const Instruction& instruction = step.instruction;
    if (instruction.op == Op::rejoin) return pass_rejoin(step);
    if (instruction.op == Op::matrix_product) return multiply_matrices(step);
    if (instruction.op == Op::deal_rows) return deal_rows(step);
    if (instruction.op == Op::copy_group) return step.grid().tell(&Observer::copy_group, step);
    if (instruction.op == Op::fence || instruction.op == Op::sleep) note_poll(step);
    if (instruction.op == Op::fence) step.grid().tell(&Observer::fence, step.warp());
    if (instruction.op == Op::clock)
        step.frame.set(instruction.destinations[0], active, ++step.grid().steps * warp_size);
    if (instruction.op == Op::active_mask) step.frame.set(instruction.destinations[0], active, active);
    if (instruction.op != Op::in_space) return;
    for_each_lane(active, [&](unsigned lane) {
        const Variant space = space_of(step.grid(), step.frame.read(instruction.sources[0])[lane]);
        step.frame.set(instruction.destinations[0], lane_bit(lane), space == instruction.variant ? 1 : 0);
    });
}

bool only_computes(const Instruction& instruction) {
    return instruction.op <= Op::disjunction;
}

Handler handler_for(const Instruction& instruction) {
    if (only_computes(instruction)) return instruction.arithmetic.run;
    if (instruction.op == Op::load) return load_handler(instruction);
    if (instruction.op == Op::store) return store_handler();
    return instruction.op == Op::atomic ? run_atomic : run_rare;
}

Slot slot_of(RegisterId id) {
    return {id >= 0 ? 0U : 1U,
            static_cast<std::uint32_t>(sizeof(Lanes) * static_cast<std::size_t>(id >= 0 ? id : ~id))};
}

Command command_for(const Instruction& instruction) {
    Command command{.options = instruction.arithmetic.options, .instruction = &instruction};
    if (instruction.ends_run()) return command;
    command.run = instruction.guard == no_register ? handler_for(instruction) : run_with_care;
    if (!instruction.destinations.empty()) command.destination = slot_of(instruction.destinations[0]);
    for (std::size_t i = 0; i < std::min(instruction.sources.size(), command.sources.size()); ++i)
        command.sources.at(i) = slot_of(instruction.sources[i]);
    return command;
}

}  // namespace

Code make_code(const Program& program) {
    Code code;
    for (const Routine& routine : program.routines) {
        std::vector<Command>& commands = code.emplace_back();
        for (const Instruction& instruction : routine.code) commands.push_back(command_for(instruction));
    }
    return code;
}

void run_with_care(const Command& command, Registers& registers, Mask lanes) {
    auto& frame = static_cast<Frame&>(registers);
    const Instruction& instruction = *command.instruction;
    const Mask active = passing_lanes(frame, instruction, lanes);
    if (active == 0) return;
    if (only_computes(instruction)) {
        Mask suspect = 0;
        for (const RegisterId id : instruction.sources) suspect |= frame.garbage_in(id).lanes;
        frame.assign_garbage(
            instruction.destinations[0],
            (suspect & active) != 0 ? garbage_in_result(frame, instruction, active) : Garbage{}, active);
    }
    (command.run == run_with_care ? handler_for(instruction) : command.run)(command, registers, active);
}

void suspect_condition(const Frame& frame, const Instruction& instruction) {
    const InstructionId source = frame.garbage_in(instruction.guard).source_or(instruction.id);
    if (frame.grid->suspected.insert(source).second)
        report(garbage_fault(frame.grid->program, frame.grid->memory, source, "A condition depends on it."),
               Severity::suspicion);
}

}  // namespace warplab::emulator
