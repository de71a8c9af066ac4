#include "arithmetic/form.hpp"

#include <algorithm>

namespace warplab::emulator::arithmetic {

namespace {

Type type_named(std::string_view name) {
    using Kind = Type::Kind;
    if (name == "pred") return {Kind::predicate, 1};
    if (name.empty()) return {};
    const std::string_view digits = name.substr(1);
    const unsigned bits = digits == "8"    ? 8
                          : digits == "16" ? 16
                          : digits == "32" ? 32
                          : digits == "64" ? 64
                                           : 0;
    if (bits == 0) return {};
    if (name[0] == 'b') return {Kind::untyped, bits};
    if (name[0] == 'u') return {Kind::unsigned_integer, bits};
    if (name[0] == 's') return {Kind::signed_integer, bits};
    if (name[0] == 'f' && bits >= 32) return {Kind::floating, bits};
    return {};
}

}  // namespace

Form::Form(const Statement& statement)
    : opcode_(statement.opcode), modifiers_(statement.modifiers.begin(), statement.modifiers.end()) {
    if (!statement.operands.empty() && statement.operands.back().kind == Operand::Kind::integer)
        immediate_ = statement.operands.back().bits;
}

bool Form::take(std::string_view modifier) {
    const auto found = std::find(modifiers_.begin(), modifiers_.end(), modifier);
    if (found == modifiers_.end()) return false;
    modifiers_.erase(found);
    return true;
}

std::optional<unsigned> Form::take_one_of(std::initializer_list<std::string_view> choices) {
    unsigned position = 0;
    for (const std::string_view choice : choices) {
        if (take(choice)) return position;
        ++position;
    }
    return std::nullopt;
}

Type Form::take_type() {
    for (auto modifier = modifiers_.end(); modifier != modifiers_.begin();) {
        const Type type = type_named(*--modifier);
        if (type.kind == Type::Kind::none) continue;
        modifiers_.erase(modifier);
        return type;
    }
    return {};
}

}  // namespace warplab::emulator::arithmetic
