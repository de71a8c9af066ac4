// An instruction's mnemonic while it is decoded. A decoder takes the modifiers that it knows,
// and any that is left makes the instruction unknown.
#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include "arithmetic/types.hpp"
#include "parser/syntax.hpp"

namespace warplab::emulator::arithmetic {

/// The statement must outlive it.
class Form {
public:
    explicit Form(const Statement& statement);

    [[nodiscard]] bool is(std::string_view opcode) const { return opcode_ == opcode; }
    [[nodiscard]] bool all_taken() const { return modifiers_.empty(); }

    /// The last operand, if it is written as a whole number.
    [[nodiscard]] std::optional<u64> immediate() const { return immediate_; }

    bool take(std::string_view modifier);

    /// Gives the position in `choices` of the one that it took.
    std::optional<unsigned> take_one_of(std::initializer_list<std::string_view> choices);

    /// Takes the last modifier that is a type. Without one, the result's kind is `none`.
    Type take_type();

private:
    std::string_view opcode_;
    std::vector<std::string_view> modifiers_;
    std::optional<u64> immediate_;
};

}  // namespace warplab::emulator::arithmetic
