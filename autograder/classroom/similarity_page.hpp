// The overview's section on similar pairs.
#pragma once

#include <string>
#include <vector>

#include "classroom/similarity.hpp"

namespace warplab {

/// Markup that shows each pair side by side, or says that there is none.
std::string similarity_section(const Class& graded, const std::vector<SimilarPair>& pairs);

}  // namespace warplab
