#include "observers/stream_order.hpp"

#include <fmt/format.h>

#include <utility>

#include "memory/memory.hpp"

namespace warplab::emulator {
namespace {

std::string action_of(const Operation& operation, bool writes) {
    if (operation.task == Task::allocation) return operation.name + " allocates it";
    if (operation.task == Task::release) return operation.name + " frees it";
    return operation.name + (writes ? " writes" : " reads");
}

std::string ordering_advice(const Operation& earlier, const Timeline& timeline) {
    const Operation& later = timeline.current();
    const std::string order =
        "on one stream, or make the second wait with cudaStreamWaitEvent or cudaStreamSynchronize.";
    if (earlier.task == Task::allocation)
        return "The memory exists only once its stream reaches cudaMallocAsync. Put the allocation and the "
               "use " +
               order;
    if (later.task == Task::release)
        return "The memory is gone as soon as its stream reaches cudaFreeAsync. Put the last use and the "
               "free " +
               order;
    if (earlier.task == Task::staged_upload) {
        return fmt::format(
            "From ordinary host memory, {} may return before the data has arrived, and a non-blocking "
            "stream does not wait for it. Call cudaDeviceSynchronize after it, or copy with "
            "cudaMemcpyAsync on the stream that uses the data.",
            earlier.name);
    }
    if (earlier.stream == default_stream || later.stream == default_stream)
        return "A non-blocking stream is not ordered even with the default stream. Put both " + order;
    if (timeline.is_repeated_in(earlier.stream)) {
        return "Both streams run the same code. If each should have a part of the array to itself, check the "
               "pointers' offsets and the sizes. Otherwise put both " +
               order;
    }
    return "Put both " + order;
}

}  // namespace

void use_range(const Region& region, Extent extent, bool writes, const Timeline& timeline) {
    if (region.space != Space::global) return;
    auto& history = region.noted<ArrayHistory>();
    const Operation& current = timeline.current();
    Time ordered = 0;  // Neighbouring words mostly have the same history.
    const auto check = [&](Time time, bool earlier_writes) {
        if (!(writes || earlier_writes) || std::exchange(ordered, time) == time) return;
        const Operation* other = timeline.unordered_at(time);
        if (other == nullptr) return;
        stop_unordered(region, *other, earlier_writes, host_place(action_of(current, writes)), timeline);
    };
    // The rows of one copy meet the same earlier operations.
    if (std::exchange(history.operation, current.start) != current.start)
        history.hazards = unordered_ranges(history, timeline);
    for (const RangeUse& earlier : history.hazards) {
        if (earlier.extent.overlaps(extent)) check(earlier.time, earlier.writes);
    }
    const bool threads_matter = (writes ? history.latest_stamp : history.latest_write) >= timeline.horizon();
    for (std::size_t at = extent.begin; threads_matter && at < extent.end;) {
        if (const std::size_t sector = at / sector_size; !history.is_split(sector)) {
            for (const auto role :
                 {ArrayHistory::write, ArrayHistory::first_read, ArrayHistory::second_read}) {
                if (const Time time = history.sector_stamp(role, sector).time; time != 0)
                    check(time, role == ArrayHistory::write);
            }
            at = (sector + 1) * sector_size;
            continue;
        }
        const std::size_t count = std::min(word_size - at % word_size, extent.end - at);
        const History word = history.look_at(at / word_size);
        if ((word.write.bytes & bytes_in_word(at, count)) != 0) check(word.write.time, true);
        for (const Stamp& read : word.reads) {
            if ((read.bytes & bytes_in_word(at, count)) != 0) check(read.time, false);
        }
        at += count;
    }
    history.ranges.push_back({extent, current.start, writes});
    if (writes && extent.end - extent.begin == region.size) history.swapped.clear();
}

std::vector<RangeUse> unordered_ranges(ArrayHistory& history, const Timeline& timeline) {
    std::vector<RangeUse>& ranges = history.ranges;
    // Looking at all of them each time would make a long queue of launches quadratic.
    if (ranges.size() > 2 * history.ranges_kept) {
        std::erase_if(ranges,
                      [&](const RangeUse& range) { return timeline.unwaited_at(range.time) == nullptr; });
        history.ranges_kept = ranges.size();
    }
    std::vector<RangeUse> unordered;
    for (auto range = ranges.rbegin(); range != ranges.rend() && range->time >= timeline.horizon(); ++range) {
        if (timeline.unordered_at(range->time) != nullptr) unordered.push_back(*range);
    }
    return unordered;
}

void stop_unordered(const Region& region, const Operation& earlier, bool earlier_writes, Place later,
                    const Timeline& timeline) {
    stop({FindingKind::stream_order,
          "Two streams use the same memory in no fixed order",
          {std::move(later), {.action = action_of(earlier, earlier_writes), .frames = earlier.frames}},
          "Both reach {array}.",
          ordering_advice(earlier, timeline),
          subject_of(region)});
}

}  // namespace warplab::emulator
