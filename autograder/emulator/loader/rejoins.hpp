// Finds the places where a way round a barrier meets the way through it. A thread that comes by one while
// others still wait has skipped the barrier. An early return passes none, since it meets the others only at
// the kernel's end.
#pragma once

#include <set>

#include "loader/layout.hpp"

namespace warplab::emulator {

/// The functions that hold a block's barrier, or call one that does.
std::set<std::string> functions_with_barriers(const Module& module);

/// Fills in Routine::rejoins, and puts an Op::rejoin at each of those places.
void mark_rejoins(std::vector<BasicBlock>& blocks, Routine& routine,
                  const std::set<std::string>& with_barriers);

}  // namespace warplab::emulator
