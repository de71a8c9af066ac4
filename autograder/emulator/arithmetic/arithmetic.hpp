// The instructions that only compute: one destination, up to four sources, and no memory or other lanes.
#pragma once

#include <optional>

#include "arithmetic/command.hpp"
#include "parser/syntax.hpp"

namespace warplab::emulator {

struct Arithmetic {
    Handler run = nullptr;
    std::uint32_t options = 0;
    /// Roughly how many machine instructions a GPU spends on it: 1 for an addition, about 25 for sinf.
    unsigned cost = 1;
};

/// Looks at the opcode, the modifiers and the operands. Empty unless it knows every one of them. A
/// `wide_destination` has 64 bits, and a narrower result is extended into it.
std::optional<Arithmetic> decode_arithmetic(const Statement& statement, bool wide_destination = false);

}  // namespace warplab::emulator
