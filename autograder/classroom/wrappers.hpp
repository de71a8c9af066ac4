// Tells a folder that holds students from one that holds a student's work.
#pragma once

#include "classroom/deliveries.hpp"
#include "classroom/directory.hpp"

namespace warplab {

/// Removes from the paths each folder that only wraps the class or a part of it.
void remove_wrappers(std::vector<SentFile>& files, const Directory& directory, const Course& course);

}  // namespace warplab
