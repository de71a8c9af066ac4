// What one launch asks of a card, and the time that follows from it.
#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "terms/card.hpp"
#include "terms/estimate.hpp"

namespace warplab::emulator {

/// The parts of a multiprocessor that work side by side. The last three are one path, counted by its users.
enum Unit {
    issue_unit,
    integer_unit,
    double_unit,
    special_unit,
    shared_unit,
    l1_unit,
    local_unit,
    unit_count
};

/// Cycles, for each unit.
using Busy = std::array<double, unit_count>;

/// Cycles that a warp or block takes with its multiprocessor to itself: if the L2 cache serves every load
/// that misses L1, and if device memory does.
struct Span {
    double near = 0;
    double far = 0;

    [[nodiscard]] Span operator+(Span other) const { return {near + other.near, far + other.far}; }
    void include(Span other) { *this = {std::max(near, other.near), std::max(far, other.far)}; }
};

/// For a whole launch.
struct MemoryLoad {
    double l2_read_bytes = 0;
    double l2_written_bytes = 0;
    double l2_read_lines = 0;
    double l2_written_lines = 0;
    double atomic_sectors = 0;
    double atomics_in_one_slice = 0;
    double float_atomics_on_one_sector = 0;
    double memory_bytes = 0;
    double memory_lines = 0;
    double far_share = 0;  ///< Of the loads that miss L1, those that miss L2 too.
};

struct Residency {
    unsigned blocks = 1;  ///< On one multiprocessor.
    OccupancyLimit limit = OccupancyLimit::none;
    double l1_bytes = 0;  ///< What their shared memory leaves.
};

struct LaunchLoad {
    std::size_t blocks = 0;
    unsigned threads = 0;
    Residency residency;
    Busy mean_busy{};  ///< Of a block.
    Busy most_busy{};
    Span mean_span;
    Span longest_span;
    double local_bytes = 0;          ///< The local memory that one block uses.
    double local_written_bytes = 0;  ///< By the whole launch. Stores go through to L2.
    MemoryLoad memory;
    double operations = 0;  ///< Floating-point ones, in the whole launch.
};

struct LaunchTime {
    double seconds = 0;
    double exclusive_seconds = 0;  ///< The part of it in which the card has no room for another kernel.
    Bound bound = Bound::launch;
    double occupancy = 0;
    OccupancyLimit occupancy_limit = OccupancyLimit::none;
};

Residency residency_of(const ModelledCard& card, unsigned threads, unsigned registers,
                       std::size_t shared_bytes);

LaunchTime time_of(const ModelledCard& card, const LaunchLoad& load);

}  // namespace warplab::emulator
