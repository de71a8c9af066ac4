// Files that are put together in memory.
#pragma once

#include <map>
#include <string>

#include "system/files.hpp"

namespace warplab {

/// Contents by path. A file that starts with #! is a program.
using FileTree = std::map<fs::path, std::string>;

/// The bytes of a zip of these files. The same files give the same bytes.
std::string zipped(const FileTree& files);

}  // namespace warplab
