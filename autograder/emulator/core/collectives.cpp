#include "core/collectives.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace warplab::emulator {
namespace {

/// The operands of lanes that wait at the same kind of instruction. They need not be at the same place.
struct Meeting {
    Mask present = 0;
    std::array<std::array<std::uint64_t, warp_size>, 3> operands;
    std::array<Mask, warp_size> members;
    Mask truths = 0;
    Garbage garbage;
};

bool joins(const Split& split, const Instruction& like) {
    return split.state == Split::State::at_collective && split.instruction().op == like.op &&
           split.instruction().variant == like.variant;
}

Place waiting_place(const Split& split, unsigned lane) {
    return Step{*split.frame, split.instruction(), split.lanes}.place(lane, "waits");
}

void gather(Warp& warp, const Split& split, Meeting& meeting) {
    const Instruction& instruction = split.instruction();
    const Frame& frame = *split.frame;
    const std::uint64_t significant = instruction.width == 8 ? ~std::uint64_t{0} : 0xFFFF'FFFF;
    const Lanes& masks = frame.read(instruction.sources.back());
    const Mask truths = frame.read(instruction.sources[0]).truths;
    meeting.truths |= (instruction.source_negated ? ~truths : truths) & split.lanes;
    for_each_lane(split.lanes, [&](unsigned lane) {
        for (std::size_t i = 0; i + 1 < instruction.sources.size(); ++i) {
            meeting.operands[i][lane] = frame.read(instruction.sources[i])[lane] & significant;
        }
        meeting.members[lane] = static_cast<Mask>(masks[lane]) & warp.live;
        if ((meeting.members[lane] & lane_bit(lane)) != 0) return;
        stop({FindingKind::barrier,
              "A thread is missing from its own mask",
              {waiting_place(split, lane)},
              fmt::format("It is lane {}, and the mask is {:#010x}.", lane, static_cast<Mask>(masks[lane])),
              "The mask must name exactly the lanes that make the call."});
    });
    meeting.present |= split.lanes;
    meeting.garbage.take(frame.garbage_in(instruction.sources[0]), split.lanes, instruction.id);
}

/// The lanes whose members are all here, with the same mask. Each such group has now been in step.
Mask complete_groups(Warp& warp, const Meeting& meeting) {
    Mask complete = 0;
    for (Mask open = meeting.present; open != 0;) {
        const Mask members = meeting.members[first_lane(open)];
        Mask agreeing = 0;
        for_each_lane(
            open, [&](unsigned lane) { agreeing |= meeting.members[lane] == members ? lane_bit(lane) : 0; });
        open &= ~agreeing;
        if (agreeing != members) continue;
        complete |= members;
        warp.block->grid->tell(&Observer::warp_barrier, warp, members);
    }
    return complete;
}

/// The lane that a shuffle reads, by the PTX manual's rule. Empty if that is out of range.
std::optional<unsigned> shuffle_source(Variant variant, unsigned lane, std::uint64_t b, std::uint64_t c) {
    const auto own = static_cast<int>(lane);
    const auto delta = static_cast<int>(b % warp_size);
    const auto segment = static_cast<int>((c >> 8U) % warp_size);
    const int bound = (own & segment) | (static_cast<int>(c % warp_size) & ~segment);
    int source = (own & segment) | (delta & ~segment);
    if (variant == Variant::up) source = own - delta;
    if (variant == Variant::down) source = own + delta;
    if (variant == Variant::bfly) source = own ^ delta;
    const bool in_range = variant == Variant::up ? source >= bound : source <= bound;
    return in_range ? std::optional(static_cast<unsigned>(source)) : std::nullopt;
}

struct Answer {
    std::uint64_t value;
    bool predicate;
    Mask sources;  ///< The lanes that it depends on.
};

Answer answer_for(const Instruction& instruction, const Meeting& meeting, unsigned lane) {
    const Mask members = meeting.members[lane];
    const auto& values = meeting.operands[0];
    if (instruction.op == Op::shuffle) {
        const auto source =
            shuffle_source(instruction.variant, lane, meeting.operands[1][lane], meeting.operands[2][lane]);
        const Mask from = lane_bit(source.value_or(lane));
        return {(members & from) != 0 ? values[first_lane(from)] : ~std::uint64_t{0}, source.has_value(),
                from};
    }
    if (instruction.op == Op::match) {
        Mask equal = 0;
        for_each_lane(members,
                      [&](unsigned other) { equal |= values[other] == values[lane] ? lane_bit(other) : 0; });
        return {instruction.variant == Variant::any || equal == members ? equal : 0, equal == members,
                lane_bit(lane)};
    }
    // Garbage in another lane's vote is often masked off afterwards, so only a lane's own is followed.
    const Mask votes = meeting.truths & members;
    const bool yes = instruction.variant == Variant::any
                         ? votes != 0
                         : votes == members || (instruction.variant == Variant::uni && votes == 0);
    return {instruction.variant == Variant::ballot ? votes : static_cast<Mask>(yes), false,
            instruction.variant == Variant::ballot ? 0 : lane_bit(lane)};
}

void scatter(const Split& split, const Meeting& meeting) {
    const Instruction& instruction = split.instruction();
    if (instruction.destinations.empty()) return;
    Frame& frame = *split.frame;
    Garbage garbage;
    for_each_lane(split.lanes, [&](unsigned lane) {
        const Answer answer = answer_for(instruction, meeting, lane);
        frame.registers[instruction.destinations[0]].set(lane, answer.value);
        if (instruction.destinations.size() > 1)
            frame.set(instruction.destinations[1], lane_bit(lane), answer.predicate ? 1 : 0);
        if ((answer.sources & ~meeting.members[lane]) != 0)
            garbage.take({all_lanes}, lane_bit(lane), instruction.id);
        if ((answer.sources & meeting.garbage.lanes) != 0) {
            garbage.take({all_lanes, meeting.garbage.origin}, lane_bit(lane), instruction.id);
        }
    });
    frame.assign_garbage(instruction.destinations[0], garbage, split.lanes);
}

}  // namespace

bool shuffle_whole_warp(const Step& step) {
    const Instruction& instruction = step.instruction;
    Frame& frame = step.frame;
    if (instruction.op != Op::shuffle || step.active != all_lanes || frame.spoilt_registers > 0 ||
        instruction.destinations.size() > 1)
        return false;
    if (std::ranges::count(frame.read(instruction.sources[3]).low, all_lanes) != warp_size) return false;
    const Words values = frame.read(instruction.sources[0]).low;
    const Words& places = frame.read(instruction.sources[1]).low;
    const Words& bounds = frame.read(instruction.sources[2]).low;
    Words& results = frame.registers[instruction.destinations[0]].low;
    for (unsigned lane = 0; lane < warp_size; ++lane)
        results[lane] =
            values[shuffle_source(instruction.variant, lane, places[lane], bounds[lane]).value_or(lane)];
    step.grid().tell(&Observer::warp_barrier, step.warp(), all_lanes);
    return true;
}

void complete_collectives(Warp& warp) {
    for (std::size_t i = 0; i < warp.splits.size(); ++i) {
        if (warp.splits[i].state != Split::State::at_collective) continue;
        const Instruction& like = warp.splits[i].instruction();
        Meeting meeting;
        for (const Split& split : warp.splits) {
            if (joins(split, like)) gather(warp, split, meeting);
        }
        const Mask complete = complete_groups(warp, meeting);
        for (std::size_t k = 0, count = warp.splits.size(); k < count; ++k) {
            const Mask lanes = warp.splits[k].lanes;
            if ((lanes & complete) == 0) continue;
            if ((lanes & ~complete) != 0) {
                warp.splits.push_back(Split(warp.splits[k]));
                warp.splits.back().lanes &= ~complete;
            }
            Split& split = warp.splits[k];
            split.lanes &= complete;
            scatter(split, meeting);
            split.state = Split::State::ready;
            ++split.place;
        }
    }
}

}  // namespace warplab::emulator
