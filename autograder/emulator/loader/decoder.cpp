#include "loader/decoder.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "loader/flow.hpp"
#include "loader/rejoins.hpp"
#include "loader/rotations.hpp"
#include "loader/statements.hpp"
#include "report/settings.hpp"

namespace warplab::emulator {
namespace {

/// The basic blocks' numbers, by the position of their first statement. The last one is the function's end.
std::map<std::size_t, std::uint32_t> number_blocks(const Function& function) {
    std::set<std::size_t> starts{0, function.body.size()};
    for (std::size_t i = 0; i < function.body.size(); ++i) {
        const Statement& statement = function.body[i];
        if (statement.opcode != "bra") continue;
        starts.insert({i + 1, function.labels.at(statement.operands.at(0).name)});
    }
    std::map<std::size_t, std::uint32_t> numbers;
    for (const std::size_t start : starts) numbers.emplace(start, numbers.size());
    return numbers;
}

/// A step with a guard of its own is to run only where the statement's holds too.
void join_guards(std::vector<Instruction>& steps, const Operand& guard, Scope& scope, Routine& routine) {
    for (auto step = steps.begin(); step != steps.end(); ++step) {
        if (step->guard == no_register) continue;
        // Where the statement is left out, `both` keeps the value that leaves the step out.
        const Operand both = scope.temporary(1);
        const Operand idle = whole_number(step->guard_negated ? 1 : 0);
        Instruction start = decode_statement({"mov", {"pred"}, {both, idle}}, scope, routine).at(0);
        Instruction take = start;
        start.guard = scope.constant(1);
        take.sources = {std::exchange(step->guard, scope.source(both))};
        take.guard = scope.source(guard);
        take.guard_negated = guard.negated;
        step = steps.insert(step, {start, take}) + 2;
    }
}

std::vector<Instruction> decode_guarded(const Statement& statement, Scope& scope, Routine& routine) {
    std::vector<Instruction> decoded;
    try {
        decoded = decode_statement(statement, scope, routine);
        if (statement.guard) join_guards(decoded, *statement.guard, scope, routine);
    } catch (const Undecodable& error) {
        decoded = {{.target = static_cast<std::uint32_t>(routine.unsupported.size())}};
        routine.unsupported.push_back(error.what.empty() ? "the instruction " + statement.mnemonic()
                                                         : error.what);
    }
    for (Instruction& instruction : decoded) {
        instruction.location = statement.location;
        if (settings().timed_card) instruction.effort = effort_of(statement, instruction.arithmetic.cost);
        routine.has_fence = routine.has_fence || instruction.fences || instruction.op == Op::fence;
        routine.polls = routine.polls || instruction.op == Op::fence || instruction.op == Op::sleep ||
                        (instruction.kind >= AccessKind::signal && instruction.op != Op::store);
        // The optimiser gives line 0 to a store that it has made of two, such as those before two returns.
        const bool acts =
            instruction.op == Op::store || instruction.op == Op::atomic || instruction.op == Op::call;
        instruction.has_effect = acts && !instruction.is_private && statement.location.line != 0;
        if (!statement.guard || instruction.guard != no_register) continue;
        instruction.guard = scope.source(*statement.guard);
        instruction.guard_negated = statement.guard->negated;
    }
    return decoded;
}

/// An instruction with no line, or one in a system header, takes that of its nearest neighbour.
void lend_lines(std::vector<BasicBlock>& blocks, const Program& program) {
    Location last;
    for (BasicBlock& block : blocks) {
        const auto first = std::find_if(block.begin(), block.end(), [&](const Instruction& each) {
            return program.is_own(each.location);
        });
        if (first != block.end()) last = first->location;
        for (Instruction& instruction : block) {
            instruction.exact_line = program.is_own(instruction.location);
            if (instruction.exact_line) last = instruction.location;
            instruction.location = last;
        }
    }
}

void count_run_lengths(std::vector<BasicBlock>& blocks) {
    std::uint32_t length = 0;
    for (BasicBlock& block : blocks) {
        for (Instruction& instruction : block) {
            ++length;
            if (instruction.ends_run()) instruction.run_length = std::exchange(length, 0);
        }
    }
}

Instruction free_instruction(Op op, std::uint32_t target = 0) {
    return {.op = op, .arithmetic = {.cost = 0}, .target = target, .fallthrough = target};
}

}  // namespace

Routine decode(const Function& function, Program& program, Memory& memory,
               const std::set<std::string>& with_barriers) {
    Routine routine{
        .name = function.name, .is_kernel = function.is_kernel, .max_threads = function.max_threads};
    Scope scope(function, program, memory, routine);
    const std::map<std::size_t, std::uint32_t> numbers = number_blocks(function);
    std::vector<BasicBlock> blocks(numbers.size());

    std::uint32_t current = 0;
    for (std::size_t i = 0; i < function.body.size(); ++i) {
        if (numbers.contains(i)) current = numbers.at(i);
        const Statement& statement = function.body[i];
        std::vector<Instruction> decoded;
        for (Statement& step : with_rotation_mended(function.body, i)) {
            // CUB's scans pass flags between blocks with accesses that merely skip the L1 cache.
            if (step.has("cg") && step.location.line != 0 && !program.is_own(step.location))
                step.modifiers.insert(step.modifiers.begin(), "volatile");
            const std::vector<Instruction> part = decode_guarded(step, scope, routine);
            decoded.insert(decoded.end(), part.begin(), part.end());
        }
        for (Instruction& instruction : decoded) {
            if (instruction.op == Op::branch) {
                instruction.target = numbers.at(function.labels.at(statement.operands.at(0).name));
                instruction.fallthrough = statement.guard ? current + 1 : instruction.target;
                instruction.arithmetic.cost = statement.guard ? 1 : 0;
            }
            blocks[current].push_back(instruction);
        }
    }
    blocks.back().push_back(free_instruction(Op::leave));
    for (std::uint32_t i = 0; i < blocks.size(); ++i) {
        const Instruction& last = blocks[i].back();
        const bool leaves =
            (last.op == Op::leave || last.op == Op::exit || last.op == Op::trap) && last.guard == no_register;
        if (last.op != Op::branch && !leaves) blocks[i].push_back(free_instruction(Op::branch, i + 1));
    }

    lend_lines(blocks, program);
    count_run_lengths(blocks);
    routine.unset_registers = find_unset_registers(blocks, routine);
    drop_moves_of_constants(blocks, routine);
    routine.write_roots = find_roots(blocks, routine, true);
    routine.read_roots = find_roots(blocks, routine, false);
    routine.branches_on_memory = branches_on_memory(blocks, routine);
    if (settings().checks == Checks::all) mark_relinks(blocks, routine);
    if (settings().checks != Checks::bounds) mark_rejoins(blocks, routine, with_barriers);
    reuse_registers(blocks, routine);
    routine.code = lay_out(blocks);
    routine.is_reticent = std::ranges::none_of(routine.code, [&](const Instruction& each) {
        return each.kind >= AccessKind::signal || each.op == Op::fence || each.op == Op::clock ||
               (each.op == Op::call && !routine.calls[each.target].ends_the_program());
    });
    return routine;
}

}  // namespace warplab::emulator
