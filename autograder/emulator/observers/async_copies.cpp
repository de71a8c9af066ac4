#include "observers/async_copies.hpp"

namespace warplab::emulator {
namespace {

/// The copy that last wrote each word of a shared array, if one did.
struct Arrivals : Notes {
    struct Copy {
        InstructionId instruction = 0;
        std::uint32_t thread = 0;
        unsigned group = 0;
    };

    explicit Arrivals(const Region& region) : words(region.size / word_size + 1) {}

    std::vector<Copy> words;
};

[[noreturn]] void stop_early_use(const Step& step, unsigned lane, const Arrivals::Copy& copy, bool is_awaited,
                                 Subject subject) {
    const Grid& grid = step.grid();
    stop({FindingKind::race,
          "Shared memory is used before an asynchronous copy has filled it",
          {place_of_thread(grid.program, copy.instruction, grid.launch, copy.thread, "starts the copy"),
           step.place(lane, step.instruction.op == Op::load ? "reads" : "writes")},
          is_awaited
              ? "The first thread has waited for its copy to {element}, but the second cannot know that."
              : "The copy to {element} may still be under way.",
          is_awaited ? "A wait covers only the thread's own copies. Put __syncthreads() after it."
                     : "Commit the copy, and wait for its group before this line. A wait for N leaves the N "
                       "newest groups under way.",
          std::move(subject)});
}

}  // namespace

void AsyncCopyChecker::access(const Access& access) {
    const Step& step = access.step;
    for (const Access::Part& part : access.parts()) {
        if (part.region->space != Space::shared) continue;
        std::vector<Arrivals::Copy>& words = part.region->noted<Arrivals>().words;
        for_each_lane(part.lanes, [&](unsigned lane) {
            const std::uint32_t thread = step.warp().first_thread + lane;
            for (std::uint32_t at = access.offsets[lane]; at < access.offsets[lane] + access.size;
                 at += word_size) {
                Arrivals::Copy& copy = words[at / word_size];
                if (step.instruction.variant == Variant::asynchronous) {
                    copy = {step.instruction.id, thread, groups_of(step.warp(), thread).committed};
                    continue;
                }
                if (copy.instruction == 0) continue;
                const Groups& groups = groups_of(step.warp(), copy.thread);
                const unsigned arrived = copy.thread == thread ? groups.awaited
                                         : copy.thread / warp_size == thread / warp_size
                                             ? groups.known_to_warp
                                             : groups.known_to_block;
                if (copy.group >= arrived)
                    stop_early_use(step, lane, copy, copy.group < groups.awaited,
                                   subject_of(*part.region, access.offsets[lane], step.instruction.width));
            }
        });
    }
}

void AsyncCopyChecker::copy_group(const Step& step) {
    for_each_lane(step.active, [&](unsigned lane) {
        Groups& groups = groups_of(step.warp(), step.warp().first_thread + lane);
        if (step.instruction.variant == Variant::commit) {
            ++groups.committed;
            return;
        }
        const unsigned newest = step.frame.read(step.instruction.sources[0]).low[lane];
        if (groups.committed - groups.awaited > newest) groups.awaited = groups.committed - newest;
    });
}

void AsyncCopyChecker::barrier(const Block& block) {
    for (Groups& groups : threads_[block.slot]) groups.known_to_warp = groups.known_to_block = groups.awaited;
}

void AsyncCopyChecker::warp_barrier(const Warp& warp, Mask lanes) {
    for_each_lane(lanes, [&](unsigned lane) {
        Groups& groups = groups_of(warp, warp.first_thread + lane);
        groups.known_to_warp = groups.awaited;
    });
}

void AsyncCopyChecker::block_begins(const Block& block) {
    threads_.resize(std::max(threads_.size(), block.slot + 1));
    threads_[block.slot].assign(block.grid->launch.threads(), {});
    for (const Region& region : block.shared)
        std::ranges::fill(region.noted<Arrivals>().words, Arrivals::Copy{});
}

}  // namespace warplab::emulator
