// Calls and returns.
#pragma once

#include "core/state.hpp"

namespace warplab::emulator {

/// Moves the active lanes into their callees or, after printf, on to the next instruction. It adds their
/// splits.
void call(const Step& step, const Split& from);

/// Hands a device function's results to its caller, and adds the split that goes on there.
void return_from(const Step& step);

}  // namespace warplab::emulator
