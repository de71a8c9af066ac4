#include "observers/counters.hpp"

#include <algorithm>
#include <utility>

namespace warplab::emulator {

Counters::Counters(const Program& program) : program_(program), counts_(program.instructions.size()) {
    std::uint64_t cost = 0;
    for (InstructionId id = 1; id < counts_.size(); ++id) {
        cost += program.instructions[id]->arithmetic.cost;
        if (program.instructions[id]->ends_run()) counts_[id].run_cost = std::exchange(cost, 0);
    }
}

void Counters::WarpCosts::share_out() {
    for_each_lane(lanes, [&](unsigned lane) { by_lane[lane] += pending; });
    pending = 0;
}

void Counters::instructions(const Warp& warp, std::span<const Instruction> run, Mask lanes) {
    InstructionCounts& counts = counts_[run.back().id];
    ++counts.executions;
    counts.lanes += lanes == all_lanes ? warp_size : static_cast<unsigned>(std::popcount(lanes));
    WarpCosts& costs = warps_[warp.slot];
    if (costs.lanes != lanes) costs.share_out();
    costs.lanes = lanes;
    costs.pending += counts.run_cost;
}

void Counters::access(const Access& access) {
    const Instruction& instruction = access.step.instruction;
    const Space space = access.parts().back().region->space;
    if (instruction.arithmetic.cost == 0 || space > Space::local) return;
    InstructionCounts& counts = counts_[instruction.id];
    ++counts.requests[static_cast<std::size_t>(space)];
    if (space == Space::local) return;
    if (!counts.memo) counts.memo = std::make_unique<TrafficMemo>();
    const Traffic traffic = counts.memo->traffic_of(access);
    counts.global_sectors += traffic.sectors;
    counts.needed_sectors += traffic.needed_sectors;
    counts.bank_conflicts += traffic.bank_conflicts;
    if (space != Space::global || instruction.op != Op::atomic) return;
    for (const Access::Part& part : access.parts()) {
        for_each_lane(part.lanes, [&](unsigned lane) {
            ++counts.global_atomics;
            const std::uint64_t on_address =
                ++atomics_by_address_[part.region->address + access.offsets[lane]];
            counts.atomics_on_one_address = std::max(counts.atomics_on_one_address, on_address);
        });
    }
}

void Counters::block_begins(const Block& block) {
    warps_.resize(std::max(warps_.size(), block.warps.back().slot + 1));
}

void Counters::block_ends(const Block& block) {
    for (const Warp& warp : block.warps) {
        WarpCosts& costs = warps_[warp.slot];
        costs.share_out();
        longest_thread_ = std::max(longest_thread_, std::ranges::max(costs.by_lane));
        costs = {};
    }
}

void Counters::launch_ends(const Grid& /*grid*/) {
    longest_threads_ += std::exchange(longest_thread_, 0);
    atomics_by_address_.clear();
}

Tally Counters::tally(const HostCounts& host) const {
    using enum Counter;
    const auto add = [](CounterValues& sums, const InstructionCounts& own, const InstructionCounts& run,
                        unsigned cost) {
        sums[Counter::instructions] +=
            run.executions * cost * warp_size;  // An idle lane takes its turn like a busy one.
        sums[active_instructions] += run.lanes * cost;
        sums[global_requests] += own.requests[static_cast<std::size_t>(Space::global)];
        sums[shared_requests] += own.requests[static_cast<std::size_t>(Space::shared)];
        sums[local_requests] += own.requests[static_cast<std::size_t>(Space::local)];
        sums[global_sectors] += own.global_sectors;
        sums[needed_sectors] += own.needed_sectors;
        sums[bank_conflicts] += own.bank_conflicts;
        sums[global_atomics] += own.global_atomics;
        sums[atomics_on_one_address] = std::max(sums[atomics_on_one_address], own.atomics_on_one_address);
    };
    Tally tally;
    add(tally.totals, {}, {}, 0);
    const InstructionCounts* run = nullptr;
    for (auto id = static_cast<InstructionId>(counts_.size() - 1); id > 0; --id) {
        const Instruction& instruction = *program_.instructions[id];
        if (instruction.ends_run()) run = &counts_[id];
        if (run == nullptr || run->executions == 0) continue;
        const Place place = program_.place_of(id);
        add(tally.totals, counts_[id], *run, instruction.arithmetic.cost);
        add(tally.lines[{place.file, place.line}], counts_[id], *run, instruction.arithmetic.cost);
    }
    tally.totals[Counter::instructions] += host.library_instructions;
    tally.totals[active_instructions] += host.library_instructions;
    tally.totals[longest_thread] = longest_threads_;
    tally.totals[launches] = host.launches;
    tally.totals[bytes_copied] = host.bytes_to_device + host.bytes_to_host;
    tally.totals[bytes_not_overlapped] = tally.totals[bytes_copied] - host.bytes_free_to_overlap;
    return tally;
}

}  // namespace warplab::emulator
