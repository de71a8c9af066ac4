// The cost model's results, as they are reported: one line of JSON for each measurement.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace warplab {

/// What a launch's time can be bound by.
enum class Bound {
    launch,
    block_starts,
    latency,
    memory,
    l2_cache,
    atomics,
    l1_cache,
    shared_memory,
    local_memory,
    instructions,
    integers,
    doubles,
    special_functions,
};

/// What keeps a multiprocessor from holding more warps.
enum class OccupancyLimit { none, grid, block_size, registers, shared_memory };

/// All launches of one kernel with one shape. The figures are means, for one launch.
struct LaunchEstimate {
    std::string kernel;
    std::uint64_t blocks = 0;
    unsigned threads = 0;
    std::uint64_t count = 1;
    double ms = 0;
    Bound bound = Bound::launch;
    double occupancy = 0;  ///< The share of the card's places for warps that is taken.
    OccupancyLimit occupancy_limit = OccupancyLimit::none;
    unsigned registers = 0;
    unsigned spilled_registers = 0;
    double operations = 0;    ///< Floating-point ones. A multiply-add is two.
    double memory_bytes = 0;  ///< Those that the caches did not serve.
};

struct TimeEstimate {
    double ms = 0;  ///< What overlaps is counted once, so this can be less than the sum of its parts.
    double copies_ms = 0;
    double allocations_ms = 0;
    double libraries_ms = 0;
    bool is_sampled = false;  ///< Some blocks were not run.
    std::vector<LaunchEstimate> launches;
};

}  // namespace warplab
