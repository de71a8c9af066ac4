// Carries out a recipe's BuildOptions. Compilers hand their arguments to a shell, so users' names and values
// reach them through links and files.
#pragma once

#include "compile/build.hpp"

namespace warplab {

/// Writes those into the program's folder. Returns the toolchain's steps with the options added, and then
/// steps for the other sources. Their outputs' names end in those of the first source's.
std::vector<CompileStep> steps_with_options(const Toolchain& toolchain, const BuildOptions& options,
                                            Program& program);

/// Mends what nvcc takes and clang does not: a launch written `<< <`, and %laneid for %%laneid in inline PTX.
std::string respelled_for_clang(std::string text);

}  // namespace warplab
