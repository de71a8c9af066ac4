#include "model/load.hpp"

#include <cmath>

#include "arithmetic/lanes.hpp"

namespace warplab::emulator {
namespace {

constexpr double billion = 1e9;

struct Candidate {
    double seconds;
    Bound bound;
};

Candidate tightest(std::initializer_list<Candidate> candidates) {
    return *std::ranges::max_element(candidates, {}, &Candidate::seconds);
}

unsigned warps_in(unsigned threads) {
    return (threads + warp_size - 1) / warp_size;
}

/// The multiprocessor that gets the most blocks decides.
Candidate multiprocessor_bound(const ModelledCard& card, const LaunchLoad& load) {
    const double blocks = std::ceil(static_cast<double>(load.blocks) / card.multiprocessors);
    const auto seconds = [&](Unit unit) {
        return std::max(load.mean_busy[unit] * blocks, load.most_busy[unit]) / (card.clock_khz * 1e3);
    };
    Candidate path = tightest({{seconds(shared_unit), Bound::shared_memory},
                               {seconds(l1_unit), Bound::l1_cache},
                               {seconds(local_unit), Bound::local_memory}});
    path.seconds = seconds(shared_unit) + seconds(l1_unit) + seconds(local_unit);
    return tightest({{seconds(issue_unit), Bound::instructions},
                     {seconds(integer_unit), Bound::integers},
                     {seconds(double_unit), Bound::doubles},
                     {seconds(special_unit), Bound::special_functions},
                     path});
}

/// Local memory lies in L1 as far as it fits there.
double local_overflow(const ModelledCard& card, const LaunchLoad& load, double resident) {
    constexpr double line_bytes = 128;
    const double missing =
        std::max(0.0, 1 - load.residency.l1_bytes / std::max(1.0, load.local_bytes * resident));
    return missing * load.mean_busy[local_unit] / card.rates.line_cycles * line_bytes *
           static_cast<double>(load.blocks);
}

Candidate memory_bound(const Rates& rates, const LaunchLoad& launch, double local_read_bytes) {
    const MemoryLoad& load = launch.memory;
    const double write_cost = rates.l2_read_lines / rates.l2_written_lines;
    const double local = local_read_bytes + launch.local_written_bytes * write_cost;
    const double global = load.l2_read_bytes + load.l2_written_bytes * write_cost;
    const Candidate most = tightest(
        {{load.memory_bytes / rates.memory_bytes, Bound::memory},
         {load.memory_lines / rates.memory_lines, Bound::memory},
         {(global + local) / rates.l2_bytes, local > global ? Bound::local_memory : Bound::l2_cache},
         {(load.l2_read_lines + load.l2_written_lines * write_cost) / rates.l2_read_lines, Bound::l2_cache},
         {load.atomic_sectors / rates.atomic_sectors, Bound::atomics},
         {load.atomics_in_one_slice / rates.atomics_in_one_slice, Bound::atomics},
         {load.float_atomics_on_one_sector / rates.float_atomics_on_one_sector, Bound::atomics}});
    return {most.seconds / billion, most.bound};
}

/// Blocks go through in waves of as many as the card holds, and none is quicker than it would be alone.
Candidate latency_bound(const ModelledCard& card, const LaunchLoad& load) {
    const auto cycles = [&](Span span) {
        return card.rates.block_latency + std::lerp(span.near, span.far, load.memory.far_share);
    };
    const double waves =
        std::ceil(static_cast<double>(load.blocks) / card.multiprocessors / load.residency.blocks);
    return {std::max(waves * cycles(load.mean_span), cycles(load.longest_span)) / (card.clock_khz * 1e3),
            Bound::latency};
}

}  // namespace

Residency residency_of(const ModelledCard& card, unsigned threads, unsigned registers,
                       std::size_t shared_bytes) {
    const unsigned warps = warps_in(threads);
    Residency residency{card.threads_per_multiprocessor / warp_size / warps};
    const auto limit = [&](std::size_t blocks, OccupancyLimit cause) {
        if (blocks < residency.blocks) residency = {std::max(1U, static_cast<unsigned>(blocks)), cause};
    };
    if (residency.blocks * warps * warp_size < card.threads_per_multiprocessor)
        residency.limit = OccupancyLimit::block_size;
    limit(card.blocks_per_multiprocessor, OccupancyLimit::block_size);
    limit(card.registers_per_multiprocessor / ((registers + 7) / 8 * 8 * warp_size) / warps,
          OccupancyLimit::registers);
    if (shared_bytes > 0) limit(card.shared_per_multiprocessor / shared_bytes, OccupancyLimit::shared_memory);
    residency.blocks = std::max(residency.blocks, 1U);
    residency.l1_bytes = std::max(card.rates.l1_size - static_cast<double>(residency.blocks * shared_bytes),
                                  card.rates.l1_size / 8);
    return residency;
}

LaunchTime time_of(const ModelledCard& card, const LaunchLoad& load) {
    const double per_multiprocessor = static_cast<double>(load.blocks) / card.multiprocessors;
    const double resident = std::min<double>(per_multiprocessor, load.residency.blocks);
    const Candidate inside = multiprocessor_bound(card, load);
    const Candidate outside = memory_bound(card.rates, load, local_overflow(card, load, std::ceil(resident)));
    const Candidate waiting = latency_bound(card, load);
    const Candidate starts{static_cast<double>(load.blocks) / card.rates.block_starts / billion,
                           Bound::block_starts};
    const Candidate launch{card.rates.launch_us * 1e-6, Bound::launch};

    // Bounds that lie close together never overlap perfectly. Two equal ones take a quarter longer than one.
    const auto cube = [](const Candidate& each) { return each.seconds * each.seconds * each.seconds; };
    const double seconds = std::max(std::cbrt(cube(inside) + cube(outside) + cube(waiting)), starts.seconds);
    const double taken = resident / load.residency.blocks;
    return {launch.seconds + seconds,
            std::max({seconds * taken, inside.seconds * std::min(1.0, per_multiprocessor), outside.seconds}),
            tightest({inside, outside, waiting, starts, launch}).bound,
            resident * warps_in(load.threads) * warp_size / card.threads_per_multiprocessor,
            taken < 1 ? OccupancyLimit::grid : load.residency.limit};
}

}  // namespace warplab::emulator
