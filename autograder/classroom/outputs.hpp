// Everything that grading leaves in the output folder.
#pragma once

#include "classroom/plan.hpp"
#include "classroom/zip.hpp"

namespace warplab {

/// grades.csv, feedback/, the zips of it, and submissions/.
FileTree students_files(const Class& graded);

/// overview.html and results.json. `earlier` are the changes of the runs before.
FileTree instructors_files(const Plan& plan, const Class& graded, const std::vector<Change>& earlier);

}  // namespace warplab
