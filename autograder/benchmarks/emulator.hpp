// The emulator's own speed.
#pragma once

#include "benchmarks/tables.hpp"

namespace warplab::bench {

/// Kernels beside plain loops, the memory for a large array, and the time to a verdict for each solution.
/// None without clang.
std::vector<Table> emulator_tables(const Course& course);

}  // namespace warplab::bench
