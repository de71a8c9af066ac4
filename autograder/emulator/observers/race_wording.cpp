#include "observers/race_wording.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace warplab::emulator {
namespace {

/// Whether an instruction of kind `op`, further on or further back, has the same line and address.
bool has_partner(const Program& program, InstructionId id, Op op, bool forwards) {
    const Instruction& own = *program.instructions[id];
    for (InstructionId at = forwards ? id + 1 : id - 1; at > 0 && at < program.instructions.size();
         forwards ? ++at : --at) {
        const Instruction& other = *program.instructions[at];
        if (other.op == op && other.base == own.base && other.offset == own.offset &&
            other.location == own.location)
            return true;
        // Registers are reused, so from here on the base is another address.
        if (std::ranges::count(other.destinations, own.base) > 0) break;
    }
    return false;
}

class RaceAdvisor {
public:
    RaceAdvisor(const Race& race, const std::vector<Race>& all, const Launch& launch, const Program& program)
        : race_(race),
          all_(all),
          launch_(launch),
          program_(program),
          write_(code_of(race.write())),
          other_(code_of(race.other())) {}

    [[nodiscard]] std::string advice() const {
        if (is_lost_update()) {
            return "One thread's update can overwrite another's. Use an atomic such as atomicAdd, or give "
                   "each thread an element of its own.";
        }
        if (race_.both_write() && write_.location == other_.location && !reads_others())
            return shared_element_advice();
        if (!share(threads_per_block)) return advice_across_blocks();
        return barrier_advice() +
               (share(warp_size) ? " Even the threads of one warp need that, or __syncwarp()." : "");
    }

private:
    [[nodiscard]] const Instruction& code_of(const Stamp& stamp) const {
        return *program_.instructions[stamp.instruction];
    }
    [[nodiscard]] bool share(unsigned group) const {
        return race_.earlier.thread / group == race_.later.thread / group;
    }

    /// A tree's `s[i] += s[i + k]` also reads what another thread computes, and for that it must wait.
    [[nodiscard]] bool reads_others() const {
        return std::ranges::any_of(all_, [&](const Race& each) {
            return !each.both_write() && code_of(each.write()).location == write_.location &&
                   code_of(each.other()).location == write_.location &&
                   !has_partner(program_, each.other().instruction, Op::store, true);
        });
    }

    /// Whether threads read one element and write it back, so that no barrier could order them.
    [[nodiscard]] bool is_lost_update() const {
        if (write_.location == other_.location)
            return updates_in_place(program_, write_.id) && !reads_others();
        // As in `if (x > *best) *best = x;` over two lines: the store also races with itself.
        const bool same_address =
            other_.op == Op::load && other_.base == write_.base && other_.offset == write_.offset;
        return same_address && write_.op == Op::store && std::ranges::any_of(all_, [&](const Race& each) {
                   return each.both_write() && each.earlier.instruction == write_.id &&
                          each.later.instruction == write_.id;
               });
    }

    [[nodiscard]] std::string shared_element_advice() const {
        const bool same_place =
            race_.earlier.thread % threads_per_block == race_.later.thread % threads_per_block;
        return std::string(
                   "Threads store different values in one element, and any of them may be last. Give each "
                   "thread an element of its own, or combine the values with an atomic.") +
               (same_place ? " These two differ only in their block, so the index may lack blockIdx." : "");
    }

    [[nodiscard]] std::string advice_across_blocks() const {
        const Routine& kernel = *launch_.kernel.routine;
        if (race_.both_write() && (write_.op == Op::atomic) != (other_.op == Op::atomic)) {
            return "Another block's atomic may come before this plain store. Set the starting value before "
                   "the launch, as with cudaMemset, and use only atomics here.";
        }
        std::string advice =
            "Blocks run in any order, and __syncthreads() works within one only. Split the work into two "
            "kernels";
        advice += write_.location == other_.location ? ", or write the results to a second array." : ".";
        if (kernel.may_wait())
            advice += " A flag or a lock hands data over only with __threadfence() on both sides.";
        return advice;
    }

    /// Whether a thread can get from one instruction to one that `arrives` accepts, and pass no barrier.
    template <class Arrives>
    [[nodiscard]] bool leads(const Instruction& from, const Arrives& arrives) const {
        const std::vector<Instruction>& code = program_.routine_of(from.id).code;
        std::vector<bool> seen(code.size());
        for (std::vector<std::size_t> open{from.id - code.front().id + 1}; !open.empty();) {
            const std::size_t place = open.back();
            open.pop_back();
            if (place >= code.size() || seen[place]) continue;
            seen[place] = true;
            const Instruction& each = code[place];
            if (arrives(each)) return true;
            const bool halts = each.halt != 0 || (each.op == Op::warp_barrier && share(warp_size));
            if (each.op == Op::branch) {
                open.insert(open.end(), {each.target, each.fallthrough});
            } else if (!halts && each.op != Op::leave && each.op != Op::exit && each.op != Op::trap) {
                open.push_back(place + 1);
            }
        }
        return false;
    }

    [[nodiscard]] bool leads_to(const Instruction& from, const Instruction& to) const {
        return leads(from, [&](const Instruction& each) { return &each == &to; });
    }

    /// Which access came first here is the schedule's doing. The code's order tells where the barrier
    /// belongs.
    [[nodiscard]] std::string barrier_advice() const {
        const std::string everyone = ", where every thread of the block reaches it.";
        const int written = write_.location.line;
        const int read = other_.location.line;
        if (race_.both_write() && written != read) {
            return fmt::format("Either may come last. Put __syncthreads() between lines {} and {}{}",
                               std::min(written, read), std::max(written, read), everyone);
        }
        const bool write_leads =
            written != read ? leads_to(write_, other_) : leads(write_, [&](const Instruction& each) {
                return each.op == Op::load && each.location == write_.location;
            });
        if (write_leads && read <= written) {
            return "A fast thread can start the next pass before a slow one has written. Put __syncthreads() "
                   "at the end of each pass" +
                   everyone;
        }
        if (written == read) {
            return "A fast thread can overwrite what a slow one still has to read on this line. Read into a "
                   "variable, "
                   "call __syncthreads(), and then write.";
        }
        // The optimiser may put the two into different arms of a branch, and then only the lines tell.
        const bool read_leads = leads_to(other_, write_);
        if (write_leads || (!read_leads && written < read)) {
            return fmt::format(
                "A fast thread can read before a slow one has written. Put __syncthreads() after the "
                "write on line {} and before the read on line {}{}{}",
                written, read, everyone, read_leads ? " The loop needs another before its next pass." : "");
        }
        return fmt::format(
            "A fast thread can overwrite the value while a slow one still has to read it. Put "
            "__syncthreads() after the read on line {} and before {} on line {}{}",
            read, written < read ? "the next pass writes" : "the write", written, everyone);
    }

    const Race& race_;
    const std::vector<Race>& all_;
    const Launch& launch_;
    const Program& program_;
    const Instruction& write_;
    const Instruction& other_;
};

}  // namespace

bool updates_in_place(const Program& program, InstructionId store) {
    return program.instructions[store]->op == Op::store && has_partner(program, store, Op::load, false);
}

Fault describe_race(const Race& race, const std::vector<Race>& all, const Launch& launch,
                    const Program& program) {
    const auto place = [&](const Stamp& access, bool writes) {
        return place_of_thread(program, access.instruction, launch, access.thread, access.verb(writes));
    };
    return {FindingKind::race,
            fmt::format("Race on {} memory", race.region->space == Space::shared ? "shared" : "global"),
            {place(race.earlier, race.earlier_writes), place(race.later, race.later_writes)},
            "Both reach {element}, and nothing makes one wait for the other.",
            RaceAdvisor(race, all, launch, program).advice(),
            subject_of(*race.region, static_cast<std::int64_t>(race.offset),
                       program.instructions[race.later.instruction]->width)};
}

}  // namespace warplab::emulator
