// What differs from the run before.
#pragma once

#include "classroom/class_record.hpp"

namespace warplab {

/// Lists in the class every mark and verdict that differs from the record's, and records the new ones.
void note_changes(Class& graded, ClassRecord& record);

}  // namespace warplab
