// Picks, among the files that a student sent, the one for each exercise.
#pragma once

#include "classroom/deliveries.hpp"
#include "classroom/student.hpp"

namespace warplab {

/// The files that an instructor has picked, by the exercise's number.
using ChosenFiles = std::map<std::string, const SentFile*>;

/// Fills in the student's work, and a remark for each file that is not used. Work with files is `not-graded`
/// until it is checked, and so is work in doubt. `course` also names the exercises that are not graded.
void match_files(Student& student, const std::vector<const SentFile*>& files,
                 const std::vector<Exercise>& exercises, const Course& course,
                 const ChosenFiles& chosen = {});

/// Work that has no score, since the answer may be somewhere that could not be graded.
Work work_in_doubt(const Exercise& exercise, const std::string& why);

}  // namespace warplab
