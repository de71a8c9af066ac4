// Follows values that nothing wrote. Reading one is no fault, since a padded tile is full of them: it becomes
// one when it reaches a result.
#pragma once

#include "arithmetic/lanes.hpp"
#include "memory/region.hpp"

namespace warplab::emulator {

/// Which lanes of a register hold garbage, and where some of it came from.
struct Garbage {
    Mask lanes = 0;
    Origin origin{};  ///< It has no source in a register that was never set: its first reader is then that.

    /// Adds what `reader` takes from another register.
    void take(const Garbage& other, Mask among, InstructionId reader) {
        if ((other.lanes & among) == 0) return;
        lanes |= other.lanes & among;
        origin = {other.source_or(reader), origin.computed || other.origin.computed};
    }

    [[nodiscard]] InstructionId source_or(InstructionId reader) const {
        return origin.source != 0 ? origin.source : reader;
    }
};

}  // namespace warplab::emulator
