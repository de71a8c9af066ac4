// Estimates the registers that a kernel takes on a card. PTX has a new one for every value, and only NVIDIA's
// assembler knows the true number.
#pragma once

#include "parser/syntax.hpp"

namespace warplab::emulator {

/// The most 32-bit values that are live at once, and a few for the assembler's own use.
unsigned estimate_registers(const Function& function);

}  // namespace warplab::emulator
