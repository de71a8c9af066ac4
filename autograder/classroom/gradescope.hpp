// The autograder for Gradescope: the zip that an instructor uploads, and what runs there.
#pragma once

#include "classroom/handout.hpp"

namespace warplab {

/// setup.sh, run_autograder, and a handout with no hints whose course file holds the class's seed.
FileTree gradescope_files(const CourseFile& settings, const std::vector<Exercise>& exercises,
                          std::uint64_t seed, int minutes);

/// Grades ROOT/submission into ROOT/results/results.json, which is whole and valid after every exercise.
void grade_for_gradescope(const fs::path& root, const CourseFile& settings);

}  // namespace warplab
