// Proves that the machine can give a right file its marks, before any student's is graded.
#pragma once

#include <cstdint>

#include "check/backend.hpp"

namespace warplab {

/// Grades each exercise's solution just as a student's file would be, or its starter in a kit without
/// solutions. Throws a MachineError if one does not get its known verdict.
void rehearse(const std::vector<Exercise>& exercises, const Backend& backend, std::uint64_t seed);

}  // namespace warplab
