#include "model/chains.hpp"

namespace warplab::emulator {
namespace {

/// A multiprocessor has four quarters, and a warp uses the arithmetic of only its own.
constexpr double quarters = 4;

/// Adds the instruction's cycles, and returns its latency.
double account(const Instruction& instruction, const Rates& rates, Busy& busy) {
    using enum Effort::Kind;
    const double slots = instruction.effort.slots;
    const auto use = [&](Unit unit, double cycles) { busy[unit] += cycles; };
    use(issue_unit, slots * std::min(rates.float_cycles, 1 / quarters));
    if (instruction.op == Op::shuffle) use(shared_unit, rates.shuffle_cycles);
    switch (instruction.effort.kind) {
        case none:
            return instruction.op >= Op::shuffle && instruction.op <= Op::match ? rates.shared_latency : 0;
        case floats:
            use(issue_unit, slots * std::max(0.0, rates.float_cycles - 1 / quarters));
            return slots * rates.arithmetic_latency;
        case integers:
            use(integer_unit, slots * rates.integer_cycles);
            return slots * rates.arithmetic_latency;
        case doubles:
            use(double_unit, rates.double_cycles);
            return rates.double_latency;
        case special:
            use(special_unit, rates.special_cycles);
            return rates.special_latency;
        case conversion:
        case wide_conversion:
            use(special_unit, instruction.effort.kind == conversion ? rates.conversion_cycles
                                                                    : rates.wide_conversion_cycles);
            return rates.special_latency;
        // Of a sequence, most steps need the one before. A third or so are its own kind of arithmetic.
        case sequence:
            use(issue_unit, slots * 0.35 * std::max(0.0, rates.float_cycles - 1 / quarters));
            use(special_unit, rates.special_cycles);
            return slots * 0.7 * rates.arithmetic_latency;
        case double_sequence:
            use(double_unit, slots * 0.35 * rates.double_cycles);
            return slots * 0.35 * rates.double_latency;
    }
    return 0;
}

/// Whether an earlier load of the same run has the same base, and lies in the same 16 bytes.
bool follows_a_load(const Program& program, InstructionId id) {
    constexpr InstructionId window = 200;
    const Instruction& own = *program.instructions[id];
    if (own.op != Op::load || own.kind != AccessKind::plain) return false;
    for (InstructionId at = id - 1; at > 0 && id - at < window && !program.instructions[at]->ends_run();
         --at) {
        const Instruction& other = *program.instructions[at];
        if (other.op == Op::store || std::ranges::count(other.destinations, own.base) > 0) break;
        if (other.op == Op::load && other.base == own.base && other.offset >> 4 == own.offset >> 4)
            return true;
    }
    return false;
}

}  // namespace

Chains::Chains(const Program& program, const Rates& rates)
    : rates_(rates), links_(program.instructions.size()), runs_(program.instructions.size()) {
    for (const Routine& routine : program.routines)
        spare_ = std::max(spare_, static_cast<std::uint32_t>(routine.register_count) + 1);
    Run run;
    for (InstructionId id = 1; id < links_.size(); ++id) {
        const Instruction& instruction = *program.instructions[id];
        Link& link = links_[id];
        std::size_t count = 0;
        const auto reads = [&](RegisterId source) {
            if (source >= 0 && count < link.sources.size()) link.sources[count++] = source + 1;
        };
        reads(instruction.guard);
        reads(instruction.base);
        std::ranges::for_each(instruction.sources, reads);
        for (std::size_t i = 0; i < link.destinations.size(); ++i) {
            const bool is_used = i < instruction.destinations.size() && instruction.destinations[i] >= 0;
            link.destinations[i] = is_used ? instruction.destinations[i] + 1 : spare_;
        }
        link.follows = follows_a_load(program, id);
        const double latency = account(instruction, rates, run.busy);
        link.latency = {latency, latency};
        run.slots += instruction.effort.slots;
        run.operations += instruction.effort.operations;
        if (instruction.ends_run()) runs_[id] = std::exchange(run, {});
    }
}

void Chains::advance(WarpClock& clock, std::span<const Instruction> run, double least) const {
    clock.ready.resize(spare_ + 1);
    const Busy& busy = run_until(run.back()).busy;
    least = std::max<double>(least, quarters * *std::max_element(busy.begin(), busy.begin() + shared_unit));
    Span end = clock.now + Span{least, least};
    Span stored = clock.now;
    for (const Instruction& instruction : run) {
        const Link& link = links_[instruction.id];
        Span start = instruction.op == Op::load ? stored : clock.now;
        for (const std::uint32_t source : link.sources) start.include(clock.ready[source]);
        const Span done = start + link.latency;
        for (const std::uint32_t destination : link.destinations) clock.ready[destination] = done;
        if (instruction.effort.slots > 0) end.include(start);
        if (instruction.op == Op::store && !instruction.is_private) stored.include(start);
    }
    const bool jumps = run.back().op == Op::branch && run.back().guard != no_register;
    clock.now = jumps ? end + Span{rates_.branch_latency, rates_.branch_latency} : end;
}

}  // namespace warplab::emulator
