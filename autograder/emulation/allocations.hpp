// Names an allocation after the variable that the allocating line puts it in.
#pragma once

#include "compile/program.hpp"

namespace warplab {

/// `calls` are call stacks: the allocation's last, after those that may share its line. Empty if in doubt.
std::string name_of_allocation(const Program& program, const std::vector<std::vector<std::uint64_t>>& calls);

}  // namespace warplab
