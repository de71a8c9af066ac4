// Copies of a program's device code that show whether some of its instructions run, and whether they matter.
#pragma once

#include <optional>

#include "compile/program.hpp"
#include "compile/toolchain.hpp"

namespace warplab {

/// The PTX, in which each thread adds 1 to warplab_marks[i] before an instruction that matches `patterns[i]`.
/// An access through a plain pointer is matched as one to `.shared` memory whenever its address lies there. A
/// load, shuffle or vote whose result nothing reads does not count.
std::string with_marks(std::string_view ptx, const std::vector<std::string>& patterns);

/// The PTX without the instructions that match. It is the same text if there are none.
std::string without_instructions(std::string_view ptx, const std::string& pattern);

/// Whether any instruction may match, used or not.
bool has_instruction(std::string_view ptx, const std::string& pattern);

/// Puts the PTX beside the program as the back end loads it, and returns that file. Throws MachineError.
fs::path provide_device_code(const Toolchain& toolchain, const Program& program, const std::string& name,
                             std::string_view ptx);

}  // namespace warplab
