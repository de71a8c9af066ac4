// Feedback in the forms that Canvas and Moodle take back.
#pragma once

#include "classroom/student.hpp"
#include "classroom/zip.hpp"

namespace warplab {

/// The pages of those who came through this service, under the names by which it finds them.
FileTree reply_files(const Class& graded, Service service);

/// The marks and the instructor's comments as one line of plain text.
std::string summary_for(const Class& graded, const Student& student);

}  // namespace warplab
