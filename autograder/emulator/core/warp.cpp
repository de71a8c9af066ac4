#include "core/warp.hpp"

#include <algorithm>

#include "core/calls.hpp"
#include "core/collectives.hpp"
#include "core/step.hpp"

namespace warplab::emulator {
namespace {

constexpr unsigned patience = 16;  // Idle polls before other lanes and warps get their turn.

/// For the instruction that ends a run. It adds the splits in which the lanes of `split` go on.
void run_control(const Step& step, const Split& split) {
    Warp& warp = step.warp();
    const Instruction& instruction = step.instruction;
    const bool branches = instruction.op == Op::branch;
    const auto go_on = [&](std::uint32_t place, Mask lanes, Split::State state = Split::State::ready) {
        if (lanes != 0) warp.splits.push_back({split.frame, place, lanes, state});
    };
    const bool spins = branches && warp.idle_polls >= patience;
    if (spins) warp.idle_polls = 0;
    const auto state_at = [&](std::uint32_t place) {
        return spins && place <= split.place ? Split::State::deferred : Split::State::ready;
    };
    if (branches) {
        go_on(instruction.fallthrough, split.lanes & ~step.active, state_at(instruction.fallthrough));
        go_on(instruction.target, step.active, state_at(instruction.target));
        // Only a way back shows a spin, so the count stands until one is taken.
        if (spins && warp.splits.back().state != Split::State::deferred) warp.idle_polls = patience;
        return;
    }
    go_on(split.place + 1, split.lanes & ~step.active);
    if (step.active == 0) return;
    switch (instruction.op) {
        case Op::call:
            return call(step, split);
        case Op::leave:
        case Op::exit:
            if (instruction.op == Op::leave && step.frame.caller != nullptr) return return_from(step);
            for (Frame* frame = &step.frame; frame != nullptr; frame = frame->caller)
                frame->users &= ~step.active;
            warp.live &= ~step.active;
            return;
        case Op::trap:
            stop({FindingKind::cuda_error,
                  "A kernel trapped",
                  {step.place(first_lane(step.active), "traps")}});
        case Op::unsupported:
            stop_unsupported(step.frame.routine->unsupported[instruction.target],
                             step.place(first_lane(step.active), "reaches it"));
        case Op::barrier:
            return go_on(split.place, step.active, Split::State::at_barrier);
        default:
            if (shuffle_whole_warp(step)) return go_on(split.place + 1, step.active);
            go_on(split.place, step.active, Split::State::at_collective);
    }
}

/// Runs lanes that have been taken out of the warp's list, until they part, wait, or might meet others.
void run_split(Warp& warp, Split split, std::uint64_t until) {
    Frame& frame = *split.frame;
    Grid& grid = *frame.grid;
    const Mask lanes = split.lanes;
    const bool alone = warp.splits.empty();
    for (const Command* command = frame.commands + split.place;;) {
        const Instruction* first = command->instruction;
        for (; command->run != nullptr; ++command) {
            if (frame.spoilt_registers == 0) [[likely]] {
                command->run(*command, frame, lanes);
            } else {
                run_with_care(*command, frame, lanes);
            }
        }
        const Instruction& last = *command->instruction;
        grid.steps += last.run_length;
        for (Observer* observer : grid.instruction_observers)
            observer->instructions(warp, {first, &last + 1}, lanes);
        const Mask active = passing_lanes(frame, last, lanes);
        if (last.op != Op::branch || (active != 0 && active != lanes) || !alone ||
            warp.idle_polls >= patience || grid.steps >= until) {
            split.place = static_cast<std::uint32_t>(command - frame.commands);
            return run_control({frame, last, active}, split);
        }
        command = frame.commands + (active != 0 ? last.target : last.fallthrough);
    }
}

/// Takes out the ready lanes that are deepest in calls and then earliest in the code, with all others at that
/// place.
std::optional<Split> take_next(Warp& warp) {
    if (warp.splits.size() == 1 && warp.splits[0].state == Split::State::ready) {
        const Split only = warp.splits[0];
        warp.splits.clear();
        return only;
    }
    const Split* best = nullptr;
    for (const Split& split : warp.splits) {
        if (split.state != Split::State::ready) continue;
        if (best == nullptr ||
            std::pair(best->frame->depth, split.place) < std::pair(split.frame->depth, best->place))
            best = &split;
    }
    if (best == nullptr) return std::nullopt;
    Split next = *best;
    std::erase_if(warp.splits, [&](const Split& split) {
        const bool here =
            split.state <= Split::State::deferred && split.frame == next.frame && split.place == next.place;
        if (here) next.lanes |= split.lanes;
        return here;
    });
    return next;
}

}  // namespace

Progress run_warp(Warp& warp, std::uint64_t quantum) {
    const Grid& grid = *warp.block->grid;
    for (const std::uint64_t until = grid.steps + quantum; grid.steps < until;) {
        std::optional<Split> next = take_next(warp);
        if (!next) {
            Progress progress = Progress::waiting;
            for (Split& split : warp.splits) {
                if (split.state != Split::State::deferred) continue;
                split.state = Split::State::ready;
                progress = Progress::spinning;
            }
            return progress;
        }
        run_split(warp, *next, until);
        const auto is_waiting = [](const Split& split) { return split.state == Split::State::at_collective; };
        if (std::ranges::any_of(warp.splits, is_waiting)) complete_collectives(warp);
    }
    return Progress::running;
}

}  // namespace warplab::emulator
