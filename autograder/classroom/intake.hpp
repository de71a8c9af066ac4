// From all that has arrived to a class that is ready to grade.
#pragma once

#include "classroom/class_record.hpp"

namespace warplab {

/// Adds a folder or a zip to the record, as a new run. Throws InputError if it holds nobody's work.
void receive(ClassRecord& record, const fs::path& submissions, const Course& course);

/// Everyone who sent something, is on the roster or has an adjustment, in the order of their names. `roster`
/// is what this run knows; the record supplies others who have sent work, and remembers these in turn.
/// Throws InputError.
Class take_in(ClassRecord& record, const CourseFile& settings, const std::vector<Exercise>& exercises,
              Roster roster, const fs::path& adjustments = {});

}  // namespace warplab
