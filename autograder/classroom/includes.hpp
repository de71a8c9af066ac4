// The headers that come with a student's file.
#pragma once

#include <set>

#include "classroom/deliveries.hpp"
#include "classroom/student.hpp"

namespace warplab {

/// Adds to the work what `main` includes from among `files`, and what that includes. Returns the files that
/// were meant, also those that cannot be read.
std::set<const SentFile*> add_includes(const SentFile& main, const std::vector<const SentFile*>& files,
                                       Work& work);

/// Where the work's files go within a folder of their own, so that none leads out of it with "../". The
/// main file lies in a folder named after its lesson.
fs::path folder_for(const Work& work);

/// Writes the files there, and returns the main one's path within `root`.
fs::path write_work(const Work& work, const fs::path& root);

}  // namespace warplab
