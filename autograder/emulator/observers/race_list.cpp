#include "observers/race_list.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/settings.hpp"

namespace warplab::emulator {
namespace {

bool share_a_line(const Program& program, InstructionId a, InstructionId b) {
    const Location& first = program.instructions[a]->location;
    const Location& second = program.instructions[b]->location;
    return first.file == second.file && first.line == second.line;
}

/// Whether a load's line goes on to store at the same address, as `sum[k] += x` does.
bool is_written_back(const Program& program, InstructionId id) {
    const Instruction& load = *program.instructions[id];
    for (InstructionId next = id + 1; next < program.instructions.size(); ++next) {
        const Instruction& later = *program.instructions[next];
        const bool same_address = later.base == load.base && later.offset == load.offset;
        if (later.op == Op::store && same_address && share_a_line(program, id, next)) return true;
        // Registers are reused, so from here on the base is another address.
        if (std::count(later.destinations.begin(), later.destinations.end(), load.base) > 0) break;
    }
    return false;
}

/// Whether the code leads from one instruction straight on to another, with no barrier between them.
bool leads_to(const Program& program, InstructionId from, InstructionId to) {
    const auto code = program.instructions.begin();
    return from < to && std::none_of(code + from, code + to, [](const Instruction* each) {
               return each->op == Op::barrier || each->op == Op::warp_barrier;
           });
}

}  // namespace

bool RaceList::is_idiom(const Race& race) const {
    if (race.region->noted<ArrayHistory>().lock_free) return true;
    if (race.earlier_writes && race.later_writes) return false;
    const Stamp& write = race.earlier_writes ? race.earlier : race.later;
    const Stamp& read = race.earlier_writes ? race.later : race.earlier;
    return write.invites_a_peek() && peeks_.contains(read.instruction);
}

bool RaceList::is_lost_update(const Race& race) const {
    const auto on_its_line = [&](const Race& other) {
        return share_a_line(program_, other.earlier.instruction, race.later.instruction) &&
               share_a_line(program_, other.later.instruction, race.later.instruction);
    };
    if (!on_its_line(race)) return false;
    if (race.region->space == Space::global) return true;
    // A tree's `s[i] += s[i + k]` also reads what another thread computes, and for that it must wait.
    return std::none_of(races_.begin(), races_.end(), [&](const Race& other) {
        if (!on_its_line(other) || (other.earlier_writes && other.later_writes)) return false;
        return !is_written_back(program_, (other.earlier_writes ? other.later : other.earlier).instruction);
    });
}

Fault RaceList::describe(const Race& race) const {
    const auto place = [&](const Stamp& access, bool writes) {
        return program_.place_of(access.instruction,
                                 thread_name(launch_, access.thread) + " " + access.verb(writes));
    };
    const auto share = [&](unsigned group) {
        return race.earlier.thread / group == race.later.thread / group;
    };
    Fault fault{FindingKind::race,
                fmt::format("Race on {} memory", race.region->space == Space::shared ? "shared" : "global"),
                {place(race.earlier, race.earlier_writes), place(race.later, race.later_writes)},
                fmt::format("Both reach the same element of {}, and nothing makes one wait for the other.",
                            race.region->name.empty() ? "an array" : race.region->name)};
    if (is_lost_update(race)) {
        fault.advice =
            "One thread's update can overwrite another's. Use an atomic such as atomicAdd, or give each "
            "thread an element of its own.";
        return fault;
    }
    // Which access came first is the schedule's doing. The code's order tells where the barrier belongs.
    const Stamp& write = race.earlier_writes ? race.earlier : race.later;
    const Stamp& read = race.earlier_writes ? race.later : race.earlier;
    if (!share(threads_per_block)) {
        fault.advice =
            "Blocks run in any order, and __syncthreads() works within one only. Split the work into two "
            "kernels, or use atomics for every access.";
    } else if (race.earlier_writes != race.later_writes &&
               !leads_to(program_, write.instruction, read.instruction)) {
        fault.advice =
            "A fast thread can overwrite the value while a slow one still has to read it. Put "
            "__syncthreads() after the reads; in a loop, before the next pass writes.";
    } else {
        fault.advice =
            "A fast thread can get there before a slow one has written. Put __syncthreads() between the two.";
    }
    if (share(warp_size)) fault.advice += " Even the threads of one warp need that, or __syncwarp().";
    return fault;
}

void RaceList::report_all() const {
    for (const Race& race : races_) {
        if (is_idiom(race)) continue;
        if (race.region->space == Space::shared || !settings().global_races_warn) stop(describe(race));
        report(describe(race), Severity::warning);
    }
}

}  // namespace warplab::emulator
