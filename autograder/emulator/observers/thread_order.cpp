#include "observers/thread_order.hpp"

namespace warplab::emulator {

void ThreadOrder::begin(const Block& block) {
    blocks_.resize(std::max(blocks_.size(), block.slot + 1));
    warps_.resize(blocks_.size() * block.warps.size());
    blocks_[block.slot] = {timeline_.tick()};
}

void ThreadOrder::warp_barrier(const Warp& warp, Mask lanes) {
    WarpTimes& times = warps_[warp.slot];
    const Time time = timeline_.tick();
    if (lanes == warp.live) {
        times.all = time;
        return;
    }
    times.pairs.resize(warp_size);
    std::array<Time, warp_size> known{};  // What one of them had waited for, all of them now have.
    for_each_lane(lanes, [&](unsigned lane) {
        for (unsigned other = 0; other < warp_size; ++other)
            known[other] = std::max(known[other], times.pairs[lane][other]);
    });
    for_each_lane(lanes, [&](unsigned lane) { known[lane] = time; });
    for_each_lane(lanes, [&](unsigned lane) { times.pairs[lane] = known; });
}

void ThreadOrder::fence(const Block& block) {
    if (!handovers_.empty()) handovers_[block.number].fence = timeline_.tick();
}

void ThreadOrder::synchronising_access(const Block& block, const Instruction& instruction) {
    if (handovers_.empty()) return;
    if (instruction.op != Op::load) {
        if (instruction.fences) fence(block);
        handovers_[block.number].signal = timeline_.tick();
    }
    if (instruction.op != Op::store) blocks_[block.slot].poll = timeline_.tick();
}

bool ThreadOrder::is_ordered(const Stamp& earlier, bool writes, std::uint32_t thread,
                             const Warp& warp) const {
    const std::uint32_t block = earlier.thread / threads_per_block;
    const BlockTimes& own = blocks_[warp.block->slot];
    if (block == thread / threads_per_block && earlier.time < own.barrier) return true;
    if (earlier.thread / warp_size == thread / warp_size) {
        const WarpTimes& times = warps_[warp.slot];
        const Time pair =
            times.pairs.empty() ? 0 : times.pairs[thread % warp_size][earlier.thread % warp_size];
        if (earlier.time < std::max(times.all, pair)) return true;
    }
    // A handover: the other block has fenced since, and this one has looked at a flag. Which flag is not
    // followed, so this errs towards silence.
    if (handovers_.empty()) return false;
    const Handover& theirs = handovers_[block];
    return earlier.time < own.poll &&
           earlier.time < (writes ? theirs.fence : std::max(theirs.fence, theirs.signal));
}

}  // namespace warplab::emulator
