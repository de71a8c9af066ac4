// Keeps a file to the libraries that its exercise allows.
#pragma once

#include "compile/build.hpp"
#include "course/course.hpp"

namespace warplab {

/// As `build_program`, but it also throws a Rejection if the file uses a library that the exercise forbids,
/// whether or not the emulator has that part of it.
Program build_within_libraries(const Toolchain& toolchain, const Recipe& recipe, const Exercise& exercise);

}  // namespace warplab
