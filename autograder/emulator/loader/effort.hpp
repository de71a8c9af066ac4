// What a PTX instruction becomes on a card, roughly. NVIDIA's assembler folds some into their neighbours, and
// turns others into long sequences.
#pragma once

#include <cstdint>

#include "parser/syntax.hpp"

namespace warplab::emulator {

struct Effort {
    enum class Kind : std::uint8_t {
        none,  ///< It takes its turn to be issued, and no arithmetic unit.
        floats,
        integers,
        doubles,
        special,
        conversion,
        wide_conversion,
        sequence,  ///< Mixed instructions around a special function, as for a division or sinf.
        double_sequence,
    };

    Kind kind = Kind::none;
    std::uint8_t operations = 0;  ///< Floating-point ones, for each lane.
    float slots = 0;              ///< Machine instructions.
};

/// `cost` is the instruction's weight in the counters.
Effort effort_of(const Statement& statement, unsigned cost);

}  // namespace warplab::emulator
