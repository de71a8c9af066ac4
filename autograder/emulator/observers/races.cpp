#include "observers/races.hpp"

#include <functional>
#include <numeric>

#include "observers/stream_order.hpp"

namespace warplab::emulator {
namespace {

[[noreturn]] void stop_later_kernel(const Step& step, const Region& region, const Operation& earlier,
                                    bool earlier_writes, const Timeline& timeline) {
    const Stamp later{.kind = step.instruction.kind};
    stop_unordered(
        region, earlier, earlier_writes,
        step.grid().program.place_of(step.instruction.id, std::string("a later kernel ") +
                                                              later.verb(step.instruction.op != Op::load)),
        timeline);
}

void note_swaps(const Access& access, const Access::Part& part, ArrayHistory& history) {
    history.swapped.resize(part.region->size / word_size + 1);
    for_each_lane(part.lanes, [&](unsigned lane) {
        history.swapped[access.offsets[lane] / word_size] = true;
        history.swapped[(access.offsets[lane] + access.size - 1) / word_size] = true;
    });
}

}  // namespace

/// One instruction's accesses to one array.
class RaceChecker::Visit {
public:
    Visit(RaceChecker& checker, const Access& access, const Region& region, ArrayHistory& history)
        : checker_(checker),
          access_(access),
          region_(region),
          history_(history),
          warp_(access.step.warp()),
          floor_(region.space == Space::shared ? checker.order_->last_barrier(*warp_.block)
                                               : checker.horizon_),
          stamp_{checker.timeline_.now(),      warp_.first_thread,
                 access.step.instruction.id,   whole_word,
                 access.step.instruction.kind, false} {
        // With no fence to hand data over, volatile on shared memory only stands in for a missing barrier.
        if (stamp_.kind == AccessKind::signal && region.space == Space::shared &&
            !access.step.grid().launch.kernel.routine->has_fence)
            stamp_.kind = AccessKind::plain;
    }

    [[gnu::flatten]] void read(Mask lanes) {
        const bool written = history_.latest_write >= floor_;
        // Of lanes that read one word, the first and the last are those that would be kept.
        if (access_.shape == Shape::repeats && !written) lanes = 0x8181'8181;
        if (region_.space == Space::shared && !written) return defer_read(lanes);
        for_each_word(access_.offsets, access_.size, stamp_, lanes & ~take_sectors(false),
                      [&](History& word, Stamp stamp, std::size_t place, unsigned lane) {
                          if (written && word.write.time >= floor_)
                              compare(word.write, true, stamp, false, place, lane);
                          keep_read(word, stamp);
                      });
    }

    [[gnu::flatten]] void write(Mask lanes) {
        stamp_pending_reads();
        history_.latest_write = stamp_.time;
        const Time this_launch = std::max(floor_, checker_.start_);
        for_each_word(
            access_.offsets, access_.size, stamp_, lanes & ~take_sectors(true),
            [&](History& word, Stamp stamp, std::size_t place, unsigned lane) {
                const bool silent =
                    (access_.changed[place] & lane_bit(lane)) == 0;  // The word held this value already.
                Stamp& last = word.write;
                if (silent && last.time >= this_launch && !stamp.synchronises() && !last.synchronises()) {
                    last.duplicated = last.duplicated || last.thread != stamp.thread;
                    return;
                }
                if (last.time >= floor_ && !silent) compare(last, true, stamp, true, place, lane);
                for (const Stamp& read : word.reads) {
                    if (read.time < floor_) continue;
                    note_peek(read, word.reads[1], stamp);
                    if (!silent) compare(read, false, stamp, true, place, lane);
                }
                if (!silent || last.time < this_launch) last = stamp;
            });
    }

private:
    /// Calls `check(history, stamp, place, lane)`, where `place` counts the words of the lane's access.
    template <class Check>
    [[gnu::always_inline]] void for_each_word(const Words& offsets, std::uint32_t size, Stamp first,
                                              Mask lanes, const Check& check) {
        History* const shared = history_.shared_words.get();
        for (std::size_t place = 0; place * word_size < size; ++place) {
            for (Mask open = lanes; open != 0; open &= open - 1) {
                const unsigned lane = first_lane(open);
                const std::size_t index = offsets[lane] / word_size + place;
                check(shared != nullptr ? shared[index] : history_.word(index),
                      Stamp{first.time, first.thread + lane, first.instruction,
                            bytes_in_word(offsets[lane], size) & whole_word, first.kind, false},
                      place, lane);
            }
        }
    }

    [[gnu::always_inline]] void keep_read(History& word, Stamp stamp) const {
        word.reads[word.reads[0].time < floor_ || word.reads[0].thread == stamp.thread ? 0 : 1] = stamp;
    }

    void defer_read(Mask lanes) {
        constexpr std::size_t most_pending = 8192;
        std::vector<PendingRead>& pending = history_.pending_reads;
        if (!pending.empty() && (pending.back().stamp.time < floor_ || pending.size() == most_pending))
            stamp_pending_reads();
        pending.push_back({access_.offsets, stamp_, lanes, access_.size});
    }

    [[gnu::noinline, gnu::flatten]] void stamp_pending_reads() {
        std::vector<PendingRead>& pending = history_.pending_reads;
        if (!pending.empty() && pending.back().stamp.time >= floor_) {
            for (const PendingRead& read : pending) {
                for_each_word(
                    read.offsets, read.size, read.stamp, read.lanes,
                    [&](History& word, Stamp stamp, std::size_t, unsigned) { keep_read(word, stamp); });
            }
        }
        pending.clear();
    }

    /// Stamps the sectors that the warp takes whole, as far as they hold no race. Returns those lanes.
    Mask take_sectors(bool writes) {
        if (access_.shape != Shape::runs || region_.space != Space::global) return 0;
        const auto share = static_cast<unsigned>(std::countr_zero(access_.size));
        const unsigned threads = static_cast<unsigned>(sector_size) >> share;
        Stamp stamp = stamp_;
        stamp.bytes = share & whole_word;
        Mask taken = 0;
        for (unsigned lane = 0; lane < warp_size; lane += threads) {
            const std::uint32_t offset = access_.offsets[lane];
            const Mask lanes = all_lanes >> (warp_size - threads) << lane;
            bool whole = offset % sector_size == 0 && !history_.is_split(offset / sector_size);
            for (unsigned i = group_size; i < threads; i += group_size)
                whole = whole && access_.offsets[lane + i] == offset + (i << share);
            stamp.thread = stamp_.thread + lane;
            if (whole && (writes ? write_sector(offset / sector_size, stamp, lanes)
                                 : read_sector(offset / sector_size, stamp)))
                taken |= lanes;
        }
        return taken;
    }

    bool read_sector(std::size_t sector, const Stamp& stamp) {
        if (!is_harmless(history_.sector_stamp(ArrayHistory::write, sector), stamp)) return false;
        const Stamp first = history_.sector_stamp(ArrayHistory::first_read, sector);
        const bool replaces = first.time < floor_ || has_same_threads(first, stamp);
        history_.stamp_sector(replaces ? ArrayHistory::first_read : ArrayHistory::second_read, sector, stamp);
        return true;
    }

    bool write_sector(std::size_t sector, const Stamp& stamp, Mask lanes) {
        const Stamp last = history_.sector_stamp(ArrayHistory::write, sector);
        const std::array reads{history_.sector_stamp(ArrayHistory::first_read, sector),
                               history_.sector_stamp(ArrayHistory::second_read, sector)};
        if (!is_harmless(last, stamp) || !is_harmless(reads[0], stamp) || !is_harmless(reads[1], stamp))
            return false;
        if (last.time >=
            std::max(floor_, checker_.start_)) {  // Only here does a silent store differ from others.
            Mask any = 0;
            Mask all = lanes;
            for (std::size_t word = 0; word * word_size < access_.size; ++word) {
                any |= access_.changed[word] & lanes;
                all &= access_.changed[word];
            }
            if (any == 0 && has_same_threads(last, stamp) && !stamp.invites_a_peek()) return true;
            if (all != lanes) return false;
        }
        for (const Stamp& read : reads) {
            if (read.time >= floor_) note_peek(read, reads[1], stamp);
        }
        history_.stamp_sector(ArrayHistory::write, sector, stamp);
        return true;
    }

    static bool has_same_threads(const Stamp& a, const Stamp& b) {
        return a.thread == b.thread && a.bytes == b.bytes;
    }

    /// For two stamps of a sector. In doubt it says no, and the words are compared.
    [[nodiscard]] bool is_harmless(const Stamp& earlier, const Stamp& later) const {
        if (earlier.time < floor_ || (earlier.synchronises() && later.synchronises())) return true;
        if (earlier.time < checker_.start_) return checker_.timeline_.unordered_at(earlier.time) == nullptr;
        return has_same_threads(earlier, later) ||
               (earlier.thread / threads_per_block == later.thread / threads_per_block &&
                earlier.time < checker_.order_->last_barrier(*warp_.block));
    }

    /// Where several threads have read, the writer's own read may have been displaced by a neighbour's.
    void note_peek(const Stamp& read, const Stamp& second_read, const Stamp& write) const {
        if (!write.invites_a_peek()) return;
        const unsigned group = second_read.time >= floor_ ? warp_size : 1;
        if (read.thread / group == write.thread / group) checker_.races_->add_peek(read.instruction);
    }

    [[gnu::always_inline]] void compare(const Stamp& earlier, bool earlier_writes, Stamp later,
                                        bool later_writes, std::size_t place, unsigned lane) const {
        if (earlier.thread == later.thread && earlier.time >= checker_.start_) return;
        if ((earlier.bytes & later.bytes) == 0 || (earlier.synchronises() && later.synchronises())) return;
        judge({&region_, earlier, later, earlier_writes, later_writes,
               access_.offsets[lane] + place * word_size});
    }

    [[gnu::noinline]] void judge(const Race& pair) const {
        if (pair.earlier.time < checker_.start_) {
            if (const Operation* other = checker_.timeline_.unordered_at(pair.earlier.time))
                stop_later_kernel(access_.step, region_, *other, pair.earlier_writes, checker_.timeline_);
            return;
        }
        if (pair.earlier.duplicated && !pair.later_writes) return;
        if (!checker_.order_->is_ordered(pair.earlier, pair.earlier_writes, pair.later.thread, warp_))
            checker_.races_->add(pair);
    }

    RaceChecker& checker_;
    const Access& access_;
    const Region& region_;
    ArrayHistory& history_;
    const Warp& warp_;
    Time floor_;  ///< Accesses before this time are ordered before any by this block.
    Stamp stamp_;
};

void RaceChecker::launch_begins(const Grid& grid) {
    start_ = timeline_.current().start;
    horizon_ = std::max<Time>(timeline_.horizon(), 1);
    order_.emplace(grid.launch, timeline_);
    races_.emplace(grid.launch, grid.program);
    written_.reset();
    // A range covers the gaps between reads too, which another stream may rightly be filling.
    const auto& roots = grid.launch.kernel.routine->write_roots;
    if (roots && timeline_.runs_alone()) written_ = grid.arrays_at(*roots);
}

void RaceChecker::meet(const Region& region, ArrayHistory& history) {
    history.operation = start_;
    history.hazards = unordered_ranges(history, timeline_);
    history.only_read = written_ && region.space == Space::global && !written_->contains(&region);
    if (history.only_read) history.ranges.push_back({.time = start_});
}

void RaceChecker::check_hazards(const Access& access, const Access::Part& part,
                                const ArrayHistory& history) const {
    const bool writes = access.step.instruction.op != Op::load;
    const Mask lanes = writes ? part.lanes & std::reduce(access.changed.begin(), access.changed.end(),
                                                         Mask{0}, std::bit_or())
                              : part.lanes;
    const Extent all = access.extent(lanes);
    for (const RangeUse& earlier : history.hazards) {
        if ((!writes && !earlier.writes) || !earlier.extent.overlaps(all)) continue;
        for_each_lane(lanes, [&](unsigned lane) {
            if (earlier.extent.overlaps(access.extent(lane_bit(lane))))
                stop_later_kernel(access.step, *part.region, *timeline_.unordered_at(earlier.time),
                                  earlier.writes, timeline_);
        });
    }
}

void RaceChecker::access(const Access& access) {
    const Instruction& instruction = access.step.instruction;
    if (instruction.kind >= AccessKind::signal)
        order_->synchronising_access(*access.step.frame.block, instruction);
    for (const Access::Part& part : access.parts()) {
        const Region& region = *part.region;
        if (region.space != Space::global && region.space != Space::shared) continue;
        auto& history = region.noted<ArrayHistory>();
        if (history.operation != start_) meet(region, history);
        if (instruction.op == Op::load && history.only_read) {
            history.ranges.back().extent.include(access.extent(part.lanes));
            continue;
        }
        history.only_read = false;  // If the write was not foreseen, at least the later reads are checked.
        history.latest_stamp = timeline_.now();
        if (!history.hazards.empty()) check_hazards(access, part, history);
        Visit visit(*this, access, region, history);
        if (instruction.op == Op::load) {
            visit.read(part.lanes);
            continue;
        }
        visit.write(part.lanes);
        if (region.on_host) history.kernel_writes.include(access.extent(part.lanes));
        if (instruction.variant == Variant::cas) note_swaps(access, part, history);
    }
}

}  // namespace warplab::emulator
