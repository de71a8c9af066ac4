// Keeps an installed toolkit's headers out of an emulated build, wherever they lie.
#pragma once

#include "compile/program.hpp"

namespace warplab {

/// Searched after the emulator's own headers and before the machine's.
constexpr const char* stand_in_folder = "stand-ins";

/// Gives each CUDA header that the file names, and the emulator lacks, a stand-in that declares nothing. So
/// including it does no harm, and using it fails at a name.
void provide_stand_ins(const Program& program);

}  // namespace warplab
