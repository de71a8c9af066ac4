// Tells a function's local arrays apart. PTX packs them into one variable, but takes the address of each by
// adding its offset to the frame pointer, and computes every other address from that.
#pragma once

#include <optional>
#include <set>

#include "parser/syntax.hpp"

namespace warplab::emulator {

inline bool is_frame_pointer(const Operand& operand) {
    return operand.name == "%SP" || operand.name == "%SPL";
}

/// The offset of the array whose address the statement takes, if it does.
inline std::optional<std::size_t> local_array_in(const Statement& statement) {
    const std::vector<Operand>& operands = statement.operands;
    const bool takes = statement.opcode == "add" && statement.has("u64") && operands.size() == 3 &&
                       is_frame_pointer(operands[1]) && operands[2].kind == Operand::Kind::integer;
    return takes ? std::optional<std::size_t>(operands[2].bits) : std::nullopt;
}

inline std::set<std::size_t> local_arrays_of(const Function& function) {
    std::set<std::size_t> starts;
    for (const Statement& statement : function.body) {
        if (const auto start = local_array_in(statement)) starts.insert(*start);
    }
    return starts;
}

}  // namespace warplab::emulator
