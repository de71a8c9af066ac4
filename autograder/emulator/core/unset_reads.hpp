// Remembers where garbage was read, and words the finding once some reaches a result.
#pragma once

#include "core/state.hpp"

namespace warplab::emulator {

/// For a lane that reads bytes that nothing at all has stored.
[[gnu::cold]] void note_unset_read(const Step& step, const Region& region, std::size_t offset);

/// `source` first read the value, and `use` says what then depended on it.
Fault garbage_fault(const Program& program, const Memory& memory, InstructionId source,
                    const std::string& use);

/// Adds the host's copy or memset that left this byte out, if there is one, with the advice that it calls
/// for. `element` is the size of the array's elements, or 0 if that is not known.
bool blame_short_fill(Fault& fault, const Writers& writers, std::size_t size, std::size_t offset,
                      std::size_t element);

}  // namespace warplab::emulator
