#include "loader/pressure.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace warplab::emulator {
namespace {

constexpr unsigned assemblers_own = 6;

/// The statements that set and read one register.
struct Occurrences {
    std::vector<std::size_t> sets;
    std::vector<std::size_t> reads;
};

bool has_result(const Statement& statement) {
    static const std::set<std::string> without{"st", "red", "bra", "call"};
    const bool is_barrier = statement.opcode == "bar" || statement.opcode == "barrier";
    return is_barrier ? statement.has("red") : !without.contains(statement.opcode);
}

std::map<std::string, Occurrences> find_occurrences(const Function& function) {
    std::map<std::string, Occurrences> found;
    for (std::size_t i = 0; i < function.body.size(); ++i) {
        const Statement& statement = function.body[i];
        bool sets = has_result(statement);
        const auto note = [&](const Operand& operand) {
            if (!function.registers.contains(operand.name)) return;
            Occurrences& own = found[operand.name];
            (sets && operand.kind != Operand::Kind::address ? own.sets : own.reads).push_back(i);
        };
        for (const Operand& operand : statement.operands) {
            note(operand);
            std::ranges::for_each(operand.parts, note);
            sets = false;
        }
    }
    return found;
}

/// A card reads arguments, constants and the thread's coordinates where it needs them.
bool is_free(const Function& function, const Occurrences& occurrences) {
    if (occurrences.sets.size() != 1) return occurrences.sets.empty();
    const Statement& setter = function.body[occurrences.sets[0]];
    if (setter.opcode == "ld") return setter.has("param") || setter.has("const");
    const Operand& source = setter.operands.back();
    return setter.opcode == "cvta" ||
           (setter.opcode == "mov" && source.parts.empty() && !function.registers.contains(source.name));
}

std::vector<std::vector<std::size_t>> statements_before(const Function& function) {
    std::vector<std::vector<std::size_t>> before(function.body.size() + 1);
    for (std::size_t i = 0; i < function.body.size(); ++i) {
        const Statement& statement = function.body[i];
        if (statement.opcode == "bra") before[function.labels.at(statement.operands.at(0).name)].push_back(i);
        if (statement.guard || (statement.opcode != "bra" && statement.opcode != "ret"))
            before[i + 1].push_back(i);
    }
    return before;
}

}  // namespace

unsigned estimate_registers(const Function& function) {
    const auto before = statements_before(function);
    std::vector<unsigned> live(before.size());
    std::vector<const Occurrences*> closed_for(before.size());
    std::vector<const Occurrences*> counted_for(before.size());
    for (const auto& [name, occurrences] : find_occurrences(function)) {
        const int bits = function.registers.at(name);
        if (bits == 1 || is_free(function, occurrences)) continue;
        // A value is live from each read back to the statements that set it.
        for (const std::size_t setter : occurrences.sets) closed_for[setter] = &occurrences;
        for (std::vector<std::size_t> open = occurrences.reads; !open.empty();) {
            const std::size_t at = open.back();
            open.pop_back();
            if (std::exchange(counted_for[at], &occurrences) == &occurrences) continue;
            live[at] += bits > 32 ? 2 : 1;
            for (const std::size_t earlier : before[at]) {
                if (closed_for[earlier] != &occurrences) open.push_back(earlier);
            }
        }
    }
    return std::ranges::max(live) + assemblers_own;
}

}  // namespace warplab::emulator
