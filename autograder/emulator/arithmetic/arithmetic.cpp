#include "arithmetic/arithmetic.hpp"

#include <algorithm>

#include "arithmetic/families.hpp"

namespace warplab::emulator {

namespace {

bool is_plain_value(const Operand& operand) {
    return !operand.negated && operand.kind != Operand::Kind::group && operand.kind != Operand::Kind::address;
}

}  // namespace

std::optional<Arithmetic> decode_arithmetic(const Statement& statement, bool wide_destination) {
    using namespace arithmetic;
    if (!std::all_of(statement.operands.begin(), statement.operands.end(), is_plain_value))
        return std::nullopt;
    const auto fits = [&](const Decoded& decoded, const Form& rest) {
        return decoded.arithmetic.run && rest.all_taken() && statement.operands.size() == 1 + decoded.sources;
    };
    Form form(statement);
    Form narrow = form;
    const Decoded halves =
        decode_halves(narrow, !statement.modifiers.empty() && statement.modifiers.back().ends_with("f16"));
    if (fits(halves, narrow)) return halves.arithmetic;
    const Type type = form.take_type();
    if (type.kind == Type::Kind::none || (type.bits == 8 && !form.is("cvt"))) return std::nullopt;
    for (const auto decode : {decode_integer, decode_bits, decode_approximate, decode_floating,
                              decode_conversion, decode_comparison, decode_math}) {
        Form rest = form;
        Decoded decoded = decode(rest, type);
        if (fits(decoded, rest)) {
            if (wide_destination && decoded.extending != nullptr) decoded.arithmetic.run = decoded.extending;
            return decoded.arithmetic;
        }
    }
    return std::nullopt;
}

}  // namespace warplab::emulator
