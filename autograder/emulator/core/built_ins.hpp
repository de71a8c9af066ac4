// The functions that device code calls and no module defines.
#pragma once

#include "core/state.hpp"

namespace warplab::emulator {

void call_built_in(const Step& step, const CallSite& site, unsigned lane);

}  // namespace warplab::emulator
