// What students' code may see while a class is graded.
#pragma once

#include "check/backend.hpp"
#include "course/course_file.hpp"

namespace warplab {

/// What a sandbox must hide and show for this course. `more_secrets` are the class's own files.
SandboxSettings sandbox_settings(const CourseFile& settings, const Backend& backend,
                                 const std::vector<fs::path>& more_secrets = {});

}  // namespace warplab
