// Spares clang the headers that every CUDA file gets unasked, which are most of a small file's compile time.
// Nothing else is precompiled, so a file that lacks an include still fails.
#pragma once

#include "compile/build.hpp"

namespace warplab {

/// Runs one of the toolchain's steps on the program's file, with the same outcome as without the shortcut.
Outcome run_step(const Toolchain& toolchain, const CompileStep& step, const Recipe& recipe,
                 const Program& program);

}  // namespace warplab
