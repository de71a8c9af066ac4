// printf in device code.
#pragma once

#include <string>

#include "core/state.hpp"

namespace warplab::emulator {

std::string read_string(const Step& step, unsigned lane, std::uint64_t address);

/// Prints for one lane. `arguments` points to the values, each at its own alignment. Returns how many were
/// used.
int print(const Step& step, unsigned lane, std::uint64_t format, std::uint64_t arguments);

}  // namespace warplab::emulator
