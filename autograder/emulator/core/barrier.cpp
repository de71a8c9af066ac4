#include "core/barrier.hpp"

namespace warplab::emulator {
namespace {

Place place_of_waiter(const Split& split) {
    return Step{*split.frame, split.instruction(), split.lanes}.place(first_lane(split.lanes), "waits");
}

void require_same_barrier(const Split& first, const Split& other) {
    const Instruction& expected = first.instruction();
    const Instruction& found = other.instruction();
    // The compiler may copy a barrier, so the line tells them apart, where it is known.
    const bool same_line = found.location == expected.location || !found.exact_line || !expected.exact_line;
    if (found.op == expected.op && found.variant == expected.variant && same_line) return;
    stop({FindingKind::barrier,
          "Threads of one block wait at different places",
          {place_of_waiter(first), place_of_waiter(other)},
          "Each waits for the other, and on a GPU the kernel may hang or run on too early.",
          "Every thread that has not returned must reach the same __syncthreads(), and every lane in a mask "
          "the same shuffle or vote. Move it out of the branch, or give all threads the same number of loop "
          "passes."});
}

}  // namespace

void complete_barrier(Block& block) {
    const auto for_each_waiter = [&](const auto& visit) {
        for (Warp& warp : block.warps) {
            for (Split& split : warp.splits) visit(split, split.instruction());
        }
    };
    const Split* first = nullptr;
    int threads = 0;
    int votes = 0;
    for_each_waiter([&](const Split& split, const Instruction& instruction) {
        if (first == nullptr) first = &split;
        require_same_barrier(*first, split);
        if (instruction.op != Op::barrier || instruction.variant == Variant::none) return;
        const Mask truths = split.frame->read(instruction.sources[1]).truths;
        threads += std::popcount(split.lanes);
        votes += std::popcount(split.lanes & (instruction.source_negated ? ~truths : truths));
    });
    if (first->instruction().op != Op::barrier) {
        stop({FindingKind::barrier,
              "The lanes of a warp disagree about a mask",
              {place_of_waiter(*first)},
              "",
              "Every lane that a mask names must make the call, with that same mask."});
    }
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
