#include "core/skips.hpp"

#include <utility>

namespace warplab::emulator {
namespace {

void credit_work(Warp& warp) {
    const Mask wrote = std::exchange(warp.wrote, 0);
    for (Passes& passes : warp.passes) passes.worked |= wrote & passes.lanes;
}

/// Whether the waiter's barrier, or a call on the way to it, is one that the rejoin has a way round.
bool goes_round(const Passes& passes, const Split& waiter) {
    const Instruction* halt = &waiter.instruction();
    for (const Frame* frame = waiter.frame;; frame = frame->caller) {
        if (frame->routine == passes.routine && passes.rejoin().halts.contains(halt->halt)) return true;
        if (frame->caller == nullptr) return false;
        halt = &frame->caller->routine->code[frame->call_place];
    }
}

/// In a loop, all threads may have come by together on an earlier pass.
std::uint32_t passes_of_waiters(const Block& block, const Instruction* marker) {
    std::uint32_t most = 0;
    for (const Warp& warp : block.warps) {
        const auto passes = std::ranges::find(warp.passes, marker, &Passes::marker);
        if (passes == warp.passes.end()) continue;
        for_each_lane(warp.live, [&](unsigned lane) { most = std::max(most, passes->counts[lane]); });
    }
    return most;
}

[[noreturn]] void stop_for_skip(const Split& waiter, const Warp& warp, const Passes& passes, unsigned lane) {
    const Grid& grid = *warp.block->grid;
    stop({FindingKind::barrier,
          "Some threads of a block skip a barrier",
          {waiter.place_of_first("waits"), place_of_thread(grid.program, passes.marker->id, grid.launch,
                                                           warp.first_thread + lane, "goes on without it")},
          "CUDA allows __syncthreads() in a branch or a loop only if the whole block goes the same way. On a "
          "GPU "
          "the kernel may hang or run on too early.",
          "Move __syncthreads() out of the branch, or give all threads the same number of loop passes. Keep "
          "the condition around the work alone."});
}

}  // namespace

void pass_rejoin(const Step& step) {
    Warp& warp = step.warp();
    credit_work(warp);
    auto passes = std::ranges::find(warp.passes, &step.instruction, &Passes::marker);
    if (passes == warp.passes.end())
        passes = warp.passes.insert(passes, {step.frame.routine, &step.instruction});
    for (unsigned lane = 0; lane < warp_size; ++lane) passes->counts[lane] += step.active >> lane & 1U;
    passes->lanes |= step.active;
    passes->worked &= ~step.active;
}

void require_no_skips(Block& block, const Split& waiter) {
    for (Warp& warp : block.warps) {
        credit_work(warp);
        for (const Passes& passes : warp.passes) {
            // Threads that do nothing more, and could meet no other barrier, have as good as returned.
            const Mask ended = (passes.rejoin().leads_to_barrier ? passes.lanes : passes.worked) & ~warp.live;
            if (ended == 0 || !goes_round(passes, waiter)) continue;
            const std::uint32_t usual = passes_of_waiters(block, passes.marker);
            for_each_lane(ended, [&](unsigned lane) {
                if (passes.counts[lane] > usual) stop_for_skip(waiter, warp, passes, lane);
            });
        }
    }
    for (Warp& warp : block.warps) warp.passes.clear();
}

}  // namespace warplab::emulator
