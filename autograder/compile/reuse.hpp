// Spares `trace` and `profile` the compiling that `check` has just done.
#pragma once

#include "compile/build.hpp"
#include "system/process.hpp"

namespace warplab {

/// As `run_step`, but the output is taken from the cache if no file that the compiler read has changed. That
/// is only for the emulator, and never for a file from a class.
Outcome run_or_reuse_step(const Toolchain& toolchain, const CompileStep& step, const Recipe& recipe,
                          const Program& program);

}  // namespace warplab
