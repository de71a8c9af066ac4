// __syncthreads and its relatives.
#pragma once

#include "core/state.hpp"

namespace warplab::emulator {

/// For a block whose live threads all wait. It lets them go on, or stops the program if they wait at
/// different places.
void complete_barrier(Block& block);

}  // namespace warplab::emulator
