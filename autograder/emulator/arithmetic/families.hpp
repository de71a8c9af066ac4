// One decoder for each family of instructions. `type` is the mnemonic's last, and is taken already.
#pragma once

#include "arithmetic/form.hpp"
#include "arithmetic/lanewise.hpp"

namespace warplab::emulator::arithmetic {

Decoded decode_integer(Form& form, Type type);
Decoded decode_bits(Form& form, Type type);
Decoded decode_floating(Form& form, Type type);
Decoded decode_approximate(Form& form, Type type);
Decoded decode_conversion(Form& form, Type type);
Decoded decode_comparison(Form& form, Type type);
Decoded decode_math(Form& form, Type type);

/// It takes its types itself.
Decoded decode_halves(Form& form, bool ends_in_a_half);

}  // namespace warplab::emulator::arithmetic
