#include "streams/timeline.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace warplab::emulator {
namespace {

Time reached(const Clock& clock, StreamId id) {
    const auto entry = clock.find(id);
    return entry == clock.end() ? 0 : entry->second;
}

}  // namespace

void Timeline::Stream::retire_until(Time start) {
    while (!queue.empty() && queue.front().operation.start <= start) queue.pop_front();
    while (!lone_copies.empty() && lone_copies.front().start <= start) lone_copies.pop_front();
    if (last_kernel <= start) last_kernel = 0;
}

const Timeline::Queued* Timeline::Stream::first_after(Time start) const {
    const auto found = std::partition_point(
        queue.begin(), queue.end(), [&](const Queued& queued) { return queued.operation.start <= start; });
    return found == queue.end() ? nullptr : &*found;
}

const Operation* Timeline::Stream::running_at(Time time) const {
    const auto found = std::partition_point(queue.begin(), queue.end(),
                                            [&](const Queued& queued) { return queued.end < time; });
    return found != queue.end() && found->operation.start <= time ? &found->operation : nullptr;
}

const Operation* Timeline::unordered_at(Time time) const {
    if (time < horizon_ || time >= current_.start) return nullptr;
    for (const auto& [id, stream] : streams_) {
        if (const Operation* operation = stream.running_at(time)) {
            return operation->start > reached(current_clock_, id) ? operation : nullptr;
        }
    }
    return nullptr;
}

const Operation* Timeline::unwaited_at(Time time) const {
    for (const auto& [id, stream] : streams_) {
        if (const Operation* operation = stream.running_at(time)) return operation;
    }
    return nullptr;
}

const Operation* Timeline::unwaited_before(const Clock& event) const {
    for (const auto& [id, start] : event) {
        if (const Operation* operation = unwaited_at(start)) return operation;
    }
    return nullptr;
}

bool Timeline::is_repeated_in(StreamId id) const {
    return std::ranges::any_of(streams_.at(id).queue, [&](const Queued& queued) {
        return queued.operation.frames == current_.frames;
    });
}

bool Timeline::runs_alone() const {
    return current_stream_ == default_stream &&
           std::ranges::all_of(streams_, [](const auto& entry) { return entry.second.blocking; });
}

StreamId Timeline::create_stream(bool blocking) {
    streams_[next_stream_].blocking = blocking;
    return next_stream_++;
}

void Timeline::destroy_stream(StreamId id) {
    streams_.at(id).destroyed = true;
    drop_finished_streams();
}

bool Timeline::has_stream(StreamId id) const {
    const auto found = streams_.find(id);
    return found != streams_.end() && !found->second.destroyed;
}

void Timeline::begin(StreamId id, std::string name, Frames frames, Task task) {
    const auto previous = streams_.find(current_stream_);
    if (previous != streams_.end() && !previous->second.queue.empty())
        previous->second.queue.back().end = now_;

    Stream& stream = with_implicit_waits(id);
    if (stream.queue.size() == queue_depth) stream.retire_until(stream.queue.front().operation.start);
    current_ = {tick(), std::move(name), std::move(frames), id, task};
    stream.queue.push_back({current_, std::numeric_limits<Time>::max()});
    stream.clock[id] = current_.start;
    current_stream_ = id;
    current_clock_ = stream.clock;

    horizon_ = current_.start;
    for (const auto& [other_id, other] : streams_) {
        if (other_id == id) continue;
        if (const Queued* unordered = other.first_after(reached(current_clock_, other_id))) {
            horizon_ = std::min(horizon_, unordered->operation.start);
        }
    }
}

void Timeline::mark_kernel() {
    streams_.at(current_stream_).last_kernel = current_.start;
    for (auto& [id, stream] : streams_) {
        const Time ordered = reached(current_clock_, id);
        while (!stream.lone_copies.empty() && stream.lone_copies.back().start > ordered) {
            bytes_free_to_overlap_ += stream.lone_copies.back().bytes;
            stream.lone_copies.pop_back();
        }
    }
}

void Timeline::mark_pinned_copy(std::size_t bytes) {
    const bool overlaps = std::any_of(streams_.begin(), streams_.end(), [&](const auto& entry) {
        return entry.second.last_kernel > reached(current_clock_, entry.first);
    });
    if (overlaps) {
        bytes_free_to_overlap_ += bytes;
    } else {
        streams_.at(current_stream_).lone_copies.push_back({current_.start, bytes});
    }
}

Clock Timeline::record(StreamId id) {
    return with_implicit_waits(id).clock;
}

void Timeline::stream_waits(StreamId id, const Clock& event) {
    join(with_implicit_waits(id).clock, event);
}

void Timeline::host_waits(const Clock& event) {
    for (const auto& [id, start] : event) {
        const auto found = streams_.find(id);
        if (found != streams_.end()) found->second.retire_until(start);
    }
    drop_finished_streams();
}

void Timeline::host_waits_for_all() {
    for (auto& [id, stream] : streams_) {
        stream.retire_until(now_);
        stream.clock.clear();
    }
    drop_finished_streams();
}

Timeline::Stream& Timeline::with_implicit_waits(StreamId id) {
    Stream& stream = streams_.at(id);
    if (id == default_stream) {
        join(stream.clock, std::exchange(inherited_, {}));
        for (const auto& [other_id, other] : streams_) {
            if (other_id != id && other.blocking) join(stream.clock, other.clock);
        }
    } else if (stream.blocking) {
        join(stream.clock, streams_.at(default_stream).clock);
    }
    return stream;
}

void Timeline::join(Clock& clock, const Clock& other) const {
    for (const auto& [id, start] : other) {
        if (streams_.contains(id)) clock[id] = std::max(clock[id], start);
    }
    // A program that makes new streams for each call would otherwise grow its clocks without end.
    if (clock.size() > 2 * streams_.size()) {
        std::erase_if(clock, [&](const auto& entry) { return !streams_.contains(entry.first); });
    }
}

void Timeline::drop_finished_streams() {
    for (auto entry = streams_.begin(); entry != streams_.end();) {
        const Stream& stream = entry->second;
        if (!stream.destroyed || !stream.queue.empty()) {
            ++entry;
            continue;
        }
        // The events that it waited for still hold up the default stream.
        if (stream.blocking) join(inherited_, stream.clock);
        entry = streams_.erase(entry);
    }
}

}  // namespace warplab::emulator
