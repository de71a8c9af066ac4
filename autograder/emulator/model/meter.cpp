#include "model/meter.hpp"

#include <bit>
#include <cmath>

namespace warplab::emulator {
namespace {

constexpr double line_bytes = 128;

/// A turn moves a word for each lane, or two if lanes share them in pairs.
double least_turns(const Access& access) {
    const Mask lanes = access.step.active;
    const bool in_pairs = lanes == all_lanes && access.offsets[0] == access.offsets[1] &&
                          access.offsets[30] == access.offsets[31];
    return std::ceil(access.size * std::popcount(lanes) / line_bytes / (in_pairs ? 2 : 1));
}

/// Whether every lane's address lies alike within its 16 bytes, as a wide load needs.
bool is_aligned_alike(const Access& access) {
    const std::uint32_t first = access.offsets[first_lane(access.step.active)];
    std::uint32_t differences = 0;
    for_each_lane(access.step.active, [&](unsigned lane) { differences |= access.offsets[lane] ^ first; });
    return differences % 16 == 0;
}

/// How many different values the lanes' offsets have, in units of `unit` bytes.
unsigned distinct(const Access& access, std::size_t unit, Words& values) {
    unsigned count = 0;
    for_each_lane(access.step.active, [&](unsigned lane) {
        const auto value = static_cast<std::uint32_t>(access.offsets[lane] / unit);
        if (std::count(values.begin(), values.begin() + count, value) == 0) values[count++] = value;
    });
    return count;
}

}  // namespace

void Meter::launch_begins(const Grid& grid) {
    const Launch& launch = grid.launch;
    const std::size_t shared = launch.kernel.static_shared_bytes + launch.dynamic_shared_bytes;
    load_ = {launch.blocks(), launch.threads(), residency_of(card_, launch.threads(), registers_, shared)};
    local_lines_.reset();
    caches.begin_launch(load_.residency);
}

void Meter::block_begins(const Block& block) {
    warps_.resize(std::max(warps_.size(), block.warps.back().slot + 1));
    for (const Warp& warp : block.warps) warps_[warp.slot] = {};
    caches.begin_block(block);
}

void Meter::instructions(const Warp& warp, std::span<const Instruction> run, Mask lanes) {
    WarpState& state = warps_[warp.slot];
    if (state.spins()) return;
    const Chains::Run& costs = chains_.run_until(run.back());
    for (std::size_t unit = 0; unit < unit_count; ++unit) state.busy[unit] += costs.busy[unit];
    state.operations += costs.operations * static_cast<float>(std::popcount(lanes));
    if (spilled_ > 0) {
        // An instruction needs a value that lies in local memory as often as values lie there.
        const double cycles = costs.slots * card_.rates.line_cycles * spilled_ / (registers_ + spilled_);
        state.busy[local_unit] += cycles;
        state.issuing += cycles;
        load_.local_written_bytes += cycles / card_.rates.line_cycles / 2 * line_bytes;
    }
    chains_.advance(state.clock, run, std::exchange(state.issuing, 0));
}

Span Meter::use_shared(const Access& access, WarpState& warp) {
    const Instruction& instruction = access.step.instruction;
    const Rates& rates = card_.rates;
    std::unique_ptr<TrafficMemo>& memo = memos_[instruction.id];
    if (!memo) memo = std::make_unique<TrafficMemo>();
    // The card counts a warp's increments of one word in a single step.
    const bool counts = instruction.op == Op::atomic && instruction.variant == Variant::add &&
                        instruction.type != 'f' && instruction.width == word_size &&
                        instruction.sources[0] < 0;
    double turns = least_turns(access) + memo->traffic_of(access).bank_conflicts;
    if (counts) turns = std::min(turns, 3.0);
    if (chains_.can_merge(instruction) && is_aligned_alike(access) &&
        (access.offsets[first_lane(access.step.active)] - instruction.offset) % 16 == 0) {
        warp.busy[issue_unit] -= 0.25;
        turns = access.offsets[0] == access.offsets[1] ? turns / 3 : 1;
    }
    // NVIDIA's compiler also unrolls a loop along a row, and then pays the conflicts once for four words.
    if (instruction.op == Op::load && memo->traffic_of(access).bank_conflicts > 0) {
        const std::uint32_t offset = access.offsets[first_lane(access.step.active)];
        const bool goes_on =
            std::exchange(warp.conflicted, offset + access.size) == offset && offset % 16 != 0;
        if (goes_on && is_aligned_alike(access)) turns = 0;
    }
    // Shared memory has no instruction for these, so each lane tries a compare-and-swap until it wins.
    const bool loops =
        instruction.op == Op::atomic && (instruction.type == 'f' || instruction.width > word_size);
    const double cycles = turns * (loops                          ? rates.shared_atomic_loop_cycles
                                   : instruction.op == Op::atomic ? rates.shared_atomic_cycles
                                                                  : rates.shared_cycles);
    warp.busy[shared_unit] += cycles;
    warp.issuing += loops ? turns * rates.shared_atomic_loop_latency : cycles;
    return {rates.shared_latency + cycles, rates.shared_latency + cycles};
}

Span Meter::use_local(const Access& access, WarpState& warp) {
    Words offsets{};
    const std::size_t count = distinct(access, local_stride, offsets);
    const std::size_t words = (access.size + word_size - 1) / word_size;
    for (std::size_t i = 0; i < count * words; ++i)
        local_lines_.set((offsets[i / words] + i % words) % local_lines_.size());
    const double cycles = static_cast<double>(count * words) * card_.rates.line_cycles;
    // A sector that only some of its lanes write costs about as much as two whole ones.
    const double sectors = count == 1 ? 4
                                      : 2.0 * std::min<double>(4.0 * static_cast<double>(count),
                                                               std::popcount(access.step.active));
    if (access.step.instruction.op != Op::load)
        load_.local_written_bytes += sectors * line_bytes / 4 * static_cast<double>(words);
    warp.busy[local_unit] += cycles;
    warp.issuing += cycles;
    return {card_.rates.l1_latency + cycles, card_.rates.l1_latency + cycles};
}

Span Meter::use_global(const Access& access, const Access::Part& part, WarpState& warp) {
    const Rates& rates = card_.rates;
    const Caches::Service service = caches.serve(access, part);
    const double cycles = std::max<double>(service.turns, least_turns(access)) * rates.line_cycles;
    warp.busy[l1_unit] += cycles;
    warp.issuing += cycles;
    return (service.missed ? Span{rates.l2_latency, rates.memory_latency}
                           : Span{rates.l1_latency, rates.l1_latency}) +
           Span{cycles, cycles};
}

void Meter::access(const Access& access) {
    const Instruction& instruction = access.step.instruction;
    if (instruction.effort.slots == 0) return;
    WarpState& warp = warps_[access.step.warp().slot];
    const bool may_poll = instruction.kind >= AccessKind::signal && instruction.op != Op::store &&
                          access.step.grid().launch.kernel.routine->may_wait() &&
                          access.step.warp().idle_polls > 0;
    const std::uint64_t poll =
        may_poll ? std::uint64_t{instruction.id} << 32U | access.offsets[first_lane(access.step.active)] : 0;
    warp.repeats = std::exchange(warp.poll, poll) == poll && may_poll ? warp.repeats + 1 : 0;
    if (warp.spins()) return;

    Span latency;
    const Space space = access.parts().back().region->space;
    if (space == Space::shared) {
        latency = use_shared(access, warp);
    } else if (space == Space::local) {
        latency = use_local(access, warp);
    } else if (space == Space::global) {
        for (const Access::Part& part : access.parts()) latency.include(use_global(access, part, warp));
    } else if (access.shape != Shape::repeats) {
        // Constant memory serves one address at a time.
        Words offsets{};
        warp.busy[special_unit] += (distinct(access, 1, offsets) - 1) * card_.rates.special_cycles;
    }
    chains_.set_latency(instruction, latency);
}

void Meter::barrier(const Block& block) {
    Span last;
    for (const Warp& warp : block.warps) last.include(warps_[warp.slot].clock.now);
    for (const Warp& warp : block.warps) {
        WarpState& state = warps_[warp.slot];
        state.clock.now = last + Span{card_.rates.barrier_latency, card_.rates.barrier_latency};
        state.repeats = 0;
    }
}

void Meter::block_ends(const Block& block) {
    Span span;
    Busy busy{};
    for (const Warp& warp : block.warps) {
        const WarpState& state = warps_[warp.slot];
        span.include(state.clock.now);
        load_.operations += state.operations;
        for (std::size_t unit = 0; unit < unit_count; ++unit) busy[unit] += state.busy[unit];
    }
    for (std::size_t unit = 0; unit < unit_count; ++unit) {
        load_.mean_busy[unit] += busy[unit];
        load_.most_busy[unit] = std::max(load_.most_busy[unit], busy[unit]);
    }
    load_.mean_span = load_.mean_span + span;
    load_.longest_span.include(span);
    caches.end_block(block);
}

void Meter::launch_ends(const Grid& grid) {
    const auto ran = static_cast<double>(grid.blocks_ended);
    const double scale = static_cast<double>(load_.blocks) / ran;
    for (double& cycles : load_.mean_busy) cycles /= ran;
    load_.mean_span = {load_.mean_span.near / ran, load_.mean_span.far / ran};
    // Blocks that draw their work from a counter get even shares on a card. Here the first few take it all.
    const bool is_pooled =
        grid.launch.kernel.routine->may_wait() && load_.longest_span.near > 8 * load_.mean_span.near;
    if (is_pooled) load_.most_busy = {}, load_.longest_span = {};
    load_.local_bytes = static_cast<double>((local_lines_.count() + spilled_) * word_size * load_.threads);
    load_.memory = caches.end_launch(scale, card_.multiprocessors);
    load_.local_written_bytes *= scale;
    load_.operations *= scale;
}

}  // namespace warplab::emulator
