// Lessons that live outside the kit.
#pragma once

#include "course/course.hpp"

namespace warplab {

/// Compiles the C++ of each lesson that is not the kit's own, once for each version of it, and loads it.
/// Throws InputError with the compiler's message.
void load_private_lessons(const Course& course);

}  // namespace warplab
