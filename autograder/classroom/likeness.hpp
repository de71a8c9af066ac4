// Whether a file is a copy of the reference solution.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace warplab {

/// The words, quotations and single marks of some code, as views of it. Comments are left out.
std::vector<std::string_view> tokens_of(std::string_view text);

/// The share of the solution's own code, that which its starter lacks, that is in the text too. Comments and
/// layout do not count.
double share_of_solution(const std::string& text, const std::string& solution, const std::string& starter);

/// Whether the text holds nine tenths of the solution's own code, or is the solution with other names.
bool is_copy(const std::string& text, const std::string& solution, const std::string& starter);

}  // namespace warplab
