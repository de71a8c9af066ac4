#pragma once

#include <nlohmann/json.hpp>

#include "estimate.hpp"

namespace warplab {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LaunchEstimate, kernel, blocks, threads, count, ms, bound, occupancy,
                                   occupancy_limit, registers, spilled_registers, operations, memory_bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TimeEstimate, ms, copies_ms, allocations_ms, libraries_ms, is_sampled,
                                   launches)

}  // namespace warplab
