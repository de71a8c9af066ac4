#include "core/barrier.hpp"

#include "core/skips.hpp"

namespace warplab::emulator {
namespace {

void require_same_barrier(const Split& first, const Split& other) {
    const Instruction& expected = first.instruction();
    const Instruction& found = other.instruction();
    // The compiler may copy a barrier, so the line tells them apart, where it is known.
    const bool same_line = found.location == expected.location || !found.exact_line || !expected.exact_line;
    if (found.op == expected.op && found.variant == expected.variant && same_line) return;
    stop({FindingKind::barrier,
          "Threads of one block wait at different places",
          {first.place_of_first("waits"), other.place_of_first("waits")},
          "Each waits for the other, and on a GPU the kernel may hang or run on too early.",
          expected.op == Op::barrier && found.op == Op::barrier
              ? "Every thread that has not returned must reach the same __syncthreads(). Move it out of the "
                "branch, or give all threads the same number of loop passes."
              : "Every lane that a mask names must make the same call. Move the call out of the branch, or "
                "give it a mask of just the lanes that take the branch."});
}

}  // namespace

void complete_barrier(Block& block) {
    const auto for_each_waiter = [&](const auto& visit) {
        for (Warp& warp : block.warps) {
            for (Split& split : warp.splits) visit(split, split.instruction());
        }
    };
    const Split* first = nullptr;
    unsigned threads = 0;
    unsigned votes = 0;
    for_each_waiter([&](const Split& split, const Instruction& instruction) {
        if (first == nullptr) first = &split;
        require_same_barrier(*first, split);
        threads += static_cast<unsigned>(std::popcount(split.lanes));
        if (instruction.op != Op::barrier || instruction.variant == Variant::none) return;
        const Mask truths = split.frame->read(instruction.sources[1]).truths;
        votes += static_cast<unsigned>(
            std::popcount(split.lanes & (instruction.source_negated ? ~truths : truths)));
    });
    if (first->instruction().op != Op::barrier) {
        stop({FindingKind::barrier,
              "The lanes of a warp disagree about a mask",
              {first->place_of_first("waits")},
              "",
              "Every lane that a mask names must make the call, with that same mask."});
    }
    require_no_skips(block, *first);
    block.has_absentees = threads < block.grid->launch.threads();
    for_each_waiter([&](Split& split, const Instruction& instruction) {
        if (instruction.variant != Variant::none) {
            const bool yes = instruction.variant == Variant::all ? votes == threads : votes > 0;
            split.frame->set(
                instruction.destinations[0], split.lanes,
                static_cast<std::uint64_t>(instruction.variant == Variant::popc ? votes : int{yes}));
        }
        split.state = Split::State::ready;
        ++split.place;
    });
    block.grid->tell(&Observer::barrier, block);
}

}  // namespace warplab::emulator
