// Settings of a course file under which a starter needs no work.
#pragma once

#include "course/course_file.hpp"

namespace warplab {

/// A sentence for each of these exercises whose starter passes, or may pass where that cannot be tried.
std::vector<std::string> passing_starters(const CourseFile& settings, const std::vector<Exercise>& exercises);

}  // namespace warplab
