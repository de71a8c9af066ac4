#include "report/estimate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "report/report.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

double total_ms(const LaunchEstimate& launch) {
    return launch.ms * static_cast<double>(launch.count);
}

std::string bound_of(const LaunchEstimate& launch) {
    switch (launch.bound) {
        case Bound::launch:
            return "the cost of a launch: starting it takes longer than its work. Give each launch more to "
                   "do.";
        case Bound::block_starts:
            return "the starting of blocks, each of which does very little. Use fewer and larger blocks.";
        case Bound::latency:
            return launch.occupancy_limit == OccupancyLimit::grid
                       ? "latency, with too few blocks: threads wait for their own results, and the card has "
                         "no others to run meanwhile. Share the work among more blocks."
                       : "latency: threads mostly wait for their own results. Let each start several "
                         "independent loads or sums, or make room for more warps.";
        case Bound::memory:
            return "memory bandwidth. Only moving fewer bytes helps: reuse what is loaded, and let "
                   "neighbouring threads use neighbouring addresses.";
        case Bound::l2_cache:
            return "the L2 cache, which gets many scattered or repeated accesses. Let neighbouring threads "
                   "use neighbouring addresses, and keep what a block reuses in shared memory.";
        case Bound::atomics:
            return "atomics on global memory, which take turns. Combine values within a warp or block first.";
        case Bound::l1_cache:
            return "its loads and stores, even though a cache serves them. Keep reused values in variables, "
                   "and let neighbouring threads use neighbouring addresses.";
        case Bound::shared_memory:
            return "shared memory and shuffles. Avoid bank conflicts and queues of atomics, and use each "
                   "loaded value several times.";
        case Bound::local_memory:
            return launch.spilled_registers > 0
                       ? fmt::format(
                             "spilled registers: about {} of a thread's values do not fit, and lie in local "
                             "memory. Loosen __launch_bounds__, or keep fewer values.",
                             launch.spilled_registers)
                       : "local memory, where an array lies if it is indexed at run time. Give its loops "
                         "constant bounds, so that they unroll.";
        case Bound::instructions:
            return "the number of instructions. Do less arithmetic, and keep a warp's threads on one path.";
        case Bound::integers:
            return "integer arithmetic and comparisons. Simplify the indices and tests in the inner loop.";
        case Bound::doubles:
            return "arithmetic in double. Use float in the inner loop, and write constants as 0.5f.";
        case Bound::special_functions:
            return "conversions and special functions, such as roots and sines. Move them out of the inner "
                   "loop.";
    }
    return "something unknown.";
}

std::string occupancy_of(const LaunchEstimate& launch, const ModelledCard& card) {
    const std::string share =
        fmt::format("Occupancy: {:.3g}% of the card's places for warps are taken", 100 * launch.occupancy);
    switch (launch.occupancy_limit) {
        case OccupancyLimit::grid:
            return fmt::format("{}. The limit is the grid: {} for {} multiprocessors.", share,
                               counted(launch.blocks, "block"), card.multiprocessors);
        case OccupancyLimit::block_size:
            return fmt::format("{}. The limit is the block's size of {}.", share,
                               counted(launch.threads, "thread"));
        case OccupancyLimit::registers:
            return fmt::format("{}. The limit is registers: about {} for each thread.", share,
                               launch.registers);
        case OccupancyLimit::shared_memory:
            return share + ". The limit is the shared memory that each block takes.";
        default:
            return share + ".";
    }
}

/// The roof is the most operations a second that the card allows at so many operations for each byte.
std::string roofline_of(const LaunchEstimate& launch, const ModelledCard& card) {
    constexpr double operations_in_a_warp = 64;  // Of multiply-adds.
    const double peak =
        operations_in_a_warp / card.rates.float_cycles * card.multiprocessors * card.clock_khz / 1e6;
    const double reached = launch.operations / launch.ms / 1e6;
    if (launch.operations < 1) {
        return fmt::format(
            "Roofline: it has no floating-point arithmetic, and moves {} of at most {} GB a second.",
            figure(launch.memory_bytes / launch.ms / 1e6), figure(card.rates.memory_bytes));
    }
    const double intensity = launch.operations / std::max(launch.memory_bytes, 1.0);
    const double roof = std::min(peak, intensity * card.rates.memory_bytes);
    const std::string place = launch.memory_bytes < 1
                                  ? "its arrays stay in the caches"
                                  : fmt::format("{} operations for each byte of memory", figure(intensity));
    return fmt::format(
        "Roofline: {}, so it lies under the {} roof (the ridge is at {}). It reaches {} of {} billion "
        "operations a second there.",
        place, roof < peak ? "memory" : "arithmetic", figure(peak / card.rates.memory_bytes), figure(reached),
        figure(roof));
}

}  // namespace

std::string greatest_cost(const TimeEstimate& time) {
    const auto longest = std::ranges::max_element(time.launches, {}, total_ms);
    const double kernel_ms = longest == time.launches.end() ? 0 : total_ms(*longest);
    const double most = std::max({kernel_ms, time.copies_ms, time.allocations_ms, time.libraries_ms});
    if (most == time.copies_ms)
        return fmt::format(
            "Copies and fills take {} ms. Leave data on the card, or overlap copies with kernels.",
            figure(most));
    if (most == time.allocations_ms)
        return fmt::format("Allocating and freeing take {} ms. Allocate once, outside any loop.",
                           figure(most));
    if (most == time.libraries_ms) return fmt::format("Library calls take {} ms.", figure(most));
    return fmt::format("{} takes {} ms. It is bound by {}", longest->kernel, figure(most),
                       bound_of(*longest));
}

std::string format_estimate(const TimeEstimate& time, const NamedCard& card) {
    constexpr std::size_t most_shown = 8;
    std::vector<LaunchEstimate> launches = time.launches;
    std::ranges::sort(launches, std::ranges::greater{}, total_ms);
    std::string text = fmt::format("\nEstimated time on the {}: {} ms.\n", card.title(), figure(time.ms));
    for (const auto& [part, ms] : {std::pair{"Copies and fills", time.copies_ms},
                                   {"Allocations", time.allocations_ms},
                                   {"Library calls", time.libraries_ms}}) {
        if (ms > 1e-9) text += fmt::format("  {}: {} ms\n", part, figure(ms));
    }
    for (std::size_t i = 0; i < std::min(launches.size(), most_shown); ++i) {
        const LaunchEstimate& launch = launches[i];
        text +=
            "\n" + format_finding(
                       {.title = fmt::format(
                            "{}, {} of {}, about {} ms{}", launch.kernel, counted(launch.blocks, "block"),
                            counted(launch.threads, "thread"), figure(launch.ms),
                            launch.count > 1 ? fmt::format(" for each of {} launches", launch.count) : ""),
                        .detail = fmt::format("It is bound by {}\n{}\n{}", bound_of(launch),
                                              occupancy_of(launch, card.figures),
                                              roofline_of(launch, card.figures))});
    }
    if (launches.size() > most_shown)
        text += fmt::format("\n  {} left out.\n",
                            counted(launches.size() - most_shown, "shorter kind of launch is",
                                    "shorter kinds of launch are"));
    return text;
}

}  // namespace warplab
