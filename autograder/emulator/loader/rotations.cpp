#include "loader/rotations.hpp"

namespace warplab::emulator {
namespace {

bool writes(const Statement& statement, std::string_view name) {
    return statement.operands.size() == 3 && statement.operands[0].name.starts_with(name);
}

/// shl.b64 %lhs, VALUE, AMOUNT;  sub.u32 %amt2, 64, AMOUNT;
bool starts_rotation(const std::vector<Statement>& body, std::size_t index) {
    return index + 1 < body.size() && body[index].has("b64") && writes(body[index], "%lhs") &&
           body[index + 1].opcode == "sub" && writes(body[index + 1], "%amt2");
}

}  // namespace

std::vector<Statement> with_rotation_mended(const std::vector<Statement>& body, std::size_t index) {
    Statement statement = body[index];
    if (starts_rotation(body, index)) {
        const Operand& amount = body[index + 1].operands[0];
        const Operand mask = whole_number(63);
        const Statement reduce{"and", {"b32"}, {amount, statement.operands[2], mask}, {}, statement.location};
        statement.operands[2] = amount;
        return {reduce, statement};
    }
    if (index > 0 && starts_rotation(body, index - 1)) statement.operands[2] = statement.operands[0];
    return {statement};
}

}  // namespace warplab::emulator
