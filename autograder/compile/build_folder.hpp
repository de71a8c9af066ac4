// The folder in which a file is compiled and run.
#pragma once

#include "compile/build.hpp"

namespace warplab {

/// The headers that all lessons share.
fs::path common_folder();

/// Gives the program a scratch folder in which everything that it needs has a plain name, whatever the real
/// paths hold: lesson, common, beside, emulator and runtime. In a sandbox, `lesson` holds only headers and
/// `beside` lies in a copy of the recipe's tree, which must hold nothing else.
void make_build_folder(Program& program, const Recipe& recipe, const std::shared_ptr<const Sandbox>& sandbox);

}  // namespace warplab
