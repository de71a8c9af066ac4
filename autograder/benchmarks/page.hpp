// Puts a table into a page of the docs.
#pragma once

#include <string>

#include "system/files.hpp"

namespace warplab::bench {

/// The page's content, with `text` between the lines `<!-- bench: SET -->` and `<!-- end -->`.
/// Throws InputError if it lacks them.
std::string page_with(const fs::path& page, const std::string& set, const std::string& text);

}  // namespace warplab::bench
