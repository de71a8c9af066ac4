#include "loader/tensor.hpp"

#include <fmt/format.h>

#include <cstdio>

#include "loader/statements.hpp"
#include "report/settings.hpp"

namespace warplab::emulator {
namespace {

void require_ampere(const Statement& statement) {
    if (card().architecture >= 80 || statement.has("anywhere")) return;
    throw Undecodable{fmt::format("{} on an sm_{} card. It needs sm_80, as with --card h100",
                                  statement.mnemonic(), card().architecture)};
}

class Expansion {
public:
    Expansion(Scope& scope, Routine& routine) : scope_(scope), routine_(routine) {}

    std::vector<Instruction> steps;

    Instruction& add(const Statement& statement, const std::optional<Operand>& guard = {}) {
        steps.push_back(decode_statement(statement, scope_, routine_).at(0));
        if (guard) steps.back().guard = scope_.source(*guard);
        return steps.back();
    }

    Operand compare(const char* relation, const Operand& left, std::uint64_t right) {
        Operand truth = scope_.temporary(1);
        add({"setp", {relation, "u32"}, {truth, left, whole_number(right)}}).arithmetic.cost = 0;
        return truth;
    }

    Operand zeros(std::size_t words) {
        Operand group{.kind = Operand::Kind::group};
        for (std::size_t i = 0; i < words; ++i) {
            group.parts.push_back(scope_.temporary(32));
            add({"mov", {"b32"}, {group.parts.back(), whole_number(0)}}).arithmetic.cost = 0;
        }
        return group;
    }

private:
    Scope& scope_;
    Routine& routine_;
};

/// The types are those of D, A, B and C.
MatrixShape shape_of(const Statement& statement) {
    static const std::map<std::string, MatrixType> known{
        {"f16", MatrixType::f16}, {"bf16", MatrixType::bf16}, {"tf32", MatrixType::tf32},
        {"f32", MatrixType::f32}, {"f64", MatrixType::f64},   {"s8", MatrixType::s8},
        {"u8", MatrixType::u8},   {"s32", MatrixType::s32}};
    std::vector<MatrixType> types;
    MatrixShape shape{};
    for (const std::string& word : statement.modifiers) {
        if (known.contains(word)) types.push_back(known.at(word));
        std::sscanf(word.c_str(), "m%hhun8k%hhu", &shape.rows, &shape.depth);
    }
    if (types.size() != 4 || types[0] != types[3] || types[1] != types[2] || statement.has("satfinite") ||
        statement.has("sp") || (shape.rows != 8 && shape.rows != 16))
        throw Undecodable{};
    shape.output = types[0];
    shape.input = types[1];
    const unsigned row_bits = shape.depth * std::min(bits_of(shape.input), 32U);
    if (row_bits != 128 && row_bits != 256) throw Undecodable{};
    const bool on_turing =
        row_bits == 128 && (shape.input == MatrixType::f16 || (bits_of(shape.input) == 8 && shape.rows == 8));
    if (!on_turing) require_ampere(statement);
    return shape;
}

Instruction matrix_product(const Statement& statement, Scope& scope) {
    const MatrixShape shape = shape_of(statement);
    const unsigned sums = MatrixShape::registers(shape.rows * 8U, shape.output);
    const std::array counts{sums, MatrixShape::registers(shape.rows * shape.depth, shape.input),
                            MatrixShape::registers(8U * shape.depth, shape.input), sums};
    if (statement.operands.size() != counts.size()) throw Undecodable{};
    Instruction instruction{.op = Op::matrix_product,
                            .arithmetic = {.options = std::bit_cast<std::uint32_t>(shape), .cost = 2}};
    for (std::size_t i = 0; i < counts.size(); ++i) {
        if (statement.operands[i].parts.size() != counts[i]) throw Undecodable{};
        for (const Operand& part : statement.operands[i].parts) {
            if (i == 0)
                instruction.destinations.push_back(scope.destination(part));
            else
                instruction.sources.push_back(scope.source(part, shape.output == MatrixType::f32));
        }
    }
    return instruction;
}

/// Eight lanes for each matrix load a row each, which also takes the banks as a card does.
std::vector<Instruction> load_matrices(const Statement& statement, Scope& scope, Routine& routine) {
    const std::size_t count = statement.has("x4") ? 4 : statement.has("x2") ? 2 : 1;
    if (!statement.has("m8n8") || statement.operands.size() != 2 ||
        statement.operands[0].parts.size() != count)
        throw Undecodable{};
    Expansion expansion(scope, routine);
    const Operand row = expansion.zeros(4);
    expansion.add({"ld", {"shared", "v4", "b32"}, {row, statement.operands[1]}},
                  expansion.compare("lt", {.name = "%laneid"}, 8 * count));
    Instruction deal{.op = Op::deal_rows,
                     .variant = statement.has("trans") ? Variant::transposed : Variant::none,
                     .arithmetic = {.cost = 0}};
    for (const Operand& part : row.parts) deal.sources.push_back(scope.source(part));
    for (const Operand& part : statement.operands[0].parts)
        deal.destinations.push_back(scope.destination(part));
    expansion.steps.push_back(deal);
    return expansion.steps;
}

/// The copy is made at once. observers/async_copies.hpp sees to it that nothing relies on that.
std::vector<Instruction> copy_asynchronously(const Statement& statement, Scope& scope, Routine& routine) {
    const std::vector<Operand>& operands = statement.operands;
    const Instruction commit{Op::copy_group, Variant::commit};
    if (statement.has("commit_group")) return {commit};
    if (statement.has("wait_all"))
        return {commit, {.op = Op::copy_group, .variant = Variant::wait, .sources = {scope.constant(0)}}};
    if (statement.has("wait_group") && operands.size() == 1)
        return {{.op = Op::copy_group, .variant = Variant::wait, .sources = {scope.source(operands[0])}}};
    if (operands.size() < 3 || operands.size() > 4 || statement.has("bulk") ||
        statement.has("L2::cache_hint"))
        throw Undecodable{};
    const std::uint64_t size = operands[2].bits;
    if (size != 4 && size != 8 && size != 16) throw Undecodable{};
    Expansion expansion(scope, routine);
    const Operand words = expansion.zeros(size / 4);
    const Statement load{"ld", {"global", "b32"}, {words, operands[1]}};
    if (operands.size() == 3) {
        expansion.add(load);
    } else if (scope.width_of(operands[3].name) == 1) {
        expansion.add(load, operands[3]).guard_negated = true;
    } else {
        const Operand rest = scope.temporary(32);
        expansion.add({"and", {"b32"}, {rest, operands[3], whole_number(size - 1)}}).arithmetic.cost = 0;
        const RegisterId is_partial = scope.source(expansion.compare("ne", rest, 0));
        expansion.steps.push_back(
            {.guard = is_partial, .target = static_cast<std::uint32_t>(routine.unsupported.size())});
        routine.unsupported.emplace_back("a cp.async that reads only some of its bytes");
        expansion.add(load, expansion.compare("ne", operands[3], 0));
    }
    expansion.add({"st", {"shared", "b32"}, {operands[0], words}}).variant = Variant::asynchronous;
    return expansion.steps;
}

}  // namespace

std::vector<Instruction> decode_tensor_statement(const Statement& statement, Scope& scope, Routine& routine) {
    if (statement.opcode == "mma") return {matrix_product(statement, scope)};
    if (statement.opcode == "ldmatrix") return load_matrices(statement, scope, routine);
    if (!statement.has("async")) throw Undecodable{};
    require_ampere(statement);
    return copy_asynchronously(statement, scope, routine);
}

}  // namespace warplab::emulator
