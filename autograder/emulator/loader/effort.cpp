#include "loader/effort.hpp"

#include <algorithm>

namespace warplab::emulator {
namespace {

using enum Effort::Kind;

bool is_one_of(const Statement& statement, std::initializer_list<std::string_view> opcodes) {
    return std::ranges::count(opcodes, statement.opcode) > 0;
}

bool has_64_bit_integers(const Statement& statement) {
    return statement.has("s64") || statement.has("u64") || statement.has("b64");
}

Effort conversion_effort(const Statement& statement) {
    if (statement.has("f64") || (statement.has("f32") && has_64_bit_integers(statement)))
        return {wide_conversion, 0, 1};
    // Widening an index is part of the instruction that makes the address.
    return statement.has("f32") ? Effort{conversion, 0, 1} : Effort{integers, 0, 0.25F};
}

Effort floating_effort(const Statement& statement, unsigned cost) {
    const bool is_double = statement.has("f64");
    const auto slots = static_cast<float>(cost);
    if (is_one_of(statement, {"neg", "abs"})) return {};  // They are flags on an operand.
    if (statement.opcode == "selp") return {integers, 0, slots};
    if (is_one_of(statement, {"add", "sub", "mul"})) return {is_double ? doubles : floats, 1, 1};
    if (is_one_of(statement, {"fma", "mad"})) return {is_double ? doubles : floats, 2, 1};
    if (statement.has("approx") && cost <= 2) return {special, 1, slots};
    if (cost <= 2) return {is_double ? doubles : integers, 0, 1};
    // The counters' weights are rough. These factors bring them to what microbenchmarks of each function
    // show.
    float factor = is_double ? 1.15F : 1.5F;
    if (statement.opcode == "math") factor = statement.has("pow") ? 2.3F : 1.4F;
    if (statement.opcode == "div" && !is_double) factor = 2;
    return {is_double ? double_sequence : sequence, static_cast<std::uint8_t>(std::min(cost, 255U)),
            slots * factor};
}

Effort integer_effort(const Statement& statement, unsigned cost) {
    const bool is_wide = has_64_bit_integers(statement);
    if (is_one_of(statement, {"div", "rem"}))
        return {sequence, 0, static_cast<float>(cost) * (is_wide ? 2 : 1.3F)};
    if (is_one_of(statement, {"popc", "clz", "brev", "bfind"})) return {special, 0, static_cast<float>(cost)};
    // A scaled index and its addition to a pointer are one or two instructions together.
    if (statement.has("wide") || (is_wide && statement.opcode == "shl")) return {floats, 0, 0.25F};
    if (is_wide && is_one_of(statement, {"add", "sub"})) return {integers, 0, 1.25F};
    if (is_one_of(statement, {"mul", "mad"})) return {floats, 0, is_wide ? 3.0F : 1.0F};
    if (statement.has("pred")) return {integers, 0, 0.5F};
    return {integers, 0, static_cast<float>(cost)};
}

}  // namespace

Effort effort_of(const Statement& statement, unsigned cost) {
    if (cost == 0 || is_one_of(statement, {"mov", "cvta"})) return {};
    if (is_one_of(statement, {"ld", "st", "atom", "red", "shfl", "vote", "bar", "bra", "call", "ret"}))
        return {none, 0, statement.opcode == "bra" && !statement.guard ? 0.0F : 1.0F};
    if (statement.opcode == "cvt") return conversion_effort(statement);
    return statement.has("f32") || statement.has("f64") ? floating_effort(statement, cost)
                                                        : integer_effort(statement, cost);
}

}  // namespace warplab::emulator
