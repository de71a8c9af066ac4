// The text that a file brings to the compiler, for what must be known before or beside compiling it.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "compile/program.hpp"

namespace warplab {

/// Every "name" and <name> that could be a header's, since a macro or __has_include may use it as one.
std::set<std::string> header_names_in(const std::string& text);

/// The file's text, and then that of each header that it may include from its own folder or the lesson's.
std::vector<std::string> own_sources(const Program& program);

}  // namespace warplab
