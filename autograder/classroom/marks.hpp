// From the checks' scores to marks: lateness first, and then the instructor's adjustments.
#pragma once

#include "classroom/student.hpp"

namespace warplab {

/// Fills in the student's marks and total.
void give_marks(const Class& graded, Student& student);

/// 0 if all work passed, 2 if some mark is open, else 1.
int exit_status(const Class& graded);

}  // namespace warplab
