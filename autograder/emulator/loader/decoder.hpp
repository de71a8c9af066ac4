// Turns a function's text into a routine.
#pragma once

#include "loader/program.hpp"

namespace warplab::emulator {

/// `with_barriers` comes from `functions_with_barriers`.
Routine decode(const Function& function, Program& program, Memory& memory,
               const std::set<std::string>& with_barriers);

}  // namespace warplab::emulator
