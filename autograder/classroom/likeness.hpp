// Whether a file is a copy of the reference solution.
#pragma once

#include <string>

#include "system/tokens.hpp"

namespace warplab {

/// The share of the solution's own code, that which its starter lacks, that is in the text too. Comments and
/// layout do not count.
double share_of_solution(const std::string& text, const std::string& solution, const std::string& starter);

/// Whether the text holds nine tenths of the solution's own code, or is the solution with other names.
bool is_copy(const std::string& text, const std::string& solution, const std::string& starter);

}  // namespace warplab
