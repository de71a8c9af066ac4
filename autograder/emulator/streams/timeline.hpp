// Which operations on streams are ordered before which. The emulator runs each operation at once, when the
// host asks for it, and this says whether a GPU would have had to.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <string>

#include "report/fault.hpp"

namespace warplab::emulator {

/// A logical clock. It advances with each operation on a stream and each barrier. 0 is never.
using Time = std::uint32_t;

/// No number is used twice.
using StreamId = std::uint64_t;

enum class Task {
    work,
    staged_upload,  ///< A copy from pageable memory whose call has returned, though it is not asynchronous.
    allocation,
    release,
};

/// A kernel, copy or memset, or an allocation or a free in a stream.
struct Operation {
    Time start = 0;
    std::string name;  ///< "a kernel", "cudaMemcpyAsync"
    Frames frames;     ///< Where the host asked for it.
    StreamId stream = 0;
    Task task = Task::work;
};

constexpr StreamId default_stream = 0;

/// A vector clock: for each stream, the start of its last operation that is ordered before some point.
using Clock = std::map<StreamId, Time>;

/// A driver's queue is finite too, and a full one makes the host wait for the oldest operation in it.
constexpr std::size_t queue_depth = 1024;

class Timeline {
public:
    Timeline() { streams_.try_emplace(default_stream); }

    [[nodiscard]] Time now() const { return now_; }
    Time tick() { return ++now_; }

    /// The operation that is running. Its start is later than every access by an earlier one.
    [[nodiscard]] const Operation& current() const { return current_; }

    /// What the current operation comes after, and itself.
    [[nodiscard]] const Clock& current_clock() const { return current_clock_; }

    /// Every access before this time is ordered before the current operation. It is at most that one's start.
    [[nodiscard]] Time horizon() const { return horizon_; }

    /// The earlier operation that ran at `time`, if nothing orders it before the current one. Else null.
    [[nodiscard]] const Operation* unordered_at(Time time) const;

    /// The operation that ran at `time`, if the host has not waited for it. Else null.
    [[nodiscard]] const Operation* unwaited_at(Time time) const;

    /// An operation before the event that the host has not waited for, or null.
    [[nodiscard]] const Operation* unwaited_before(const Clock& event) const;

    /// Whether the call that asked for the current operation has also queued one in this stream.
    [[nodiscard]] bool is_repeated_in(StreamId id) const;

    /// Whether every stream that there is waits for the current operation, and that for them.
    [[nodiscard]] bool runs_alone() const;

    /// A blocking stream and the default stream wait for each other.
    StreamId create_stream(bool blocking);

    /// This does not wait for the stream's operations.
    void destroy_stream(StreamId id);

    [[nodiscard]] bool has_stream(StreamId id) const;

    /// Ends the current operation and makes a new one current.
    void begin(StreamId id, std::string name, Frames frames, Task task = Task::work);

    /// Say what the current operation is, for `bytes_free_to_overlap`.
    void mark_kernel();
    void mark_pinned_copy(std::size_t bytes);

    /// The bytes of all marked copies so far that are unordered with some marked kernel.
    [[nodiscard]] std::size_t bytes_free_to_overlap() const { return bytes_free_to_overlap_; }

    /// What an event recorded in the stream now would stand for.
    Clock record(StreamId id);

    void stream_waits(StreamId id, const Clock& event);
    void host_waits(const Clock& event);
    void host_waits_for_all();

private:
    struct Queued {
        Operation operation;
        Time end = 0;
    };

    struct Copy {
        Time start = 0;
        std::size_t bytes = 0;
    };

    struct Stream {
        bool blocking = true;
        bool destroyed = false;
        Clock clock;               ///< What its next operation comes after, besides what the host waited for.
        std::deque<Queued> queue;  ///< What the host has not waited for, oldest first.
        std::deque<Copy> lone_copies;  ///< The marked copies in the queue that overlap no kernel so far.
        Time last_kernel = 0;          ///< The start of the last marked kernel in the queue, or 0.

        void retire_until(Time start);
        [[nodiscard]] const Queued* first_after(Time start) const;
        [[nodiscard]] const Operation* running_at(Time time) const;
    };

    Stream& with_implicit_waits(StreamId id);
    void join(Clock& clock, const Clock& other) const;
    void drop_finished_streams();

    Time now_ = 0;
    Time horizon_ = 0;
    Operation current_;
    StreamId current_stream_ = default_stream;
    Clock current_clock_;
    Clock inherited_;  ///< From blocking streams that are gone, for the default stream.
    std::map<StreamId, Stream> streams_;
    StreamId next_stream_ = default_stream + 1;
    std::size_t bytes_free_to_overlap_ = 0;
};

}  // namespace warplab::emulator
