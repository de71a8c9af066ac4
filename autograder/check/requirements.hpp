// Checks what an exercise requires on the compiled code, where comments and dead code are gone.
#pragma once

#include "compile/program.hpp"
#include "course/course.hpp"

namespace warplab {

/// Throws a Rejection if the program lacks something that the exercise requires.
void check_requirements(const Exercise& exercise, const Program& program);

}  // namespace warplab
