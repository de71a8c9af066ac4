#include "streams/timeline.hpp"

#include <random>
#include <set>
#include <vector>

#include "catch.hpp"

using namespace warplab::emulator;

namespace {

Time run(Timeline& timeline, StreamId stream, const std::string& name = "an operation") {
    timeline.begin(stream, name, {});
    return timeline.now();
}

/// One chunk of a pipeline: an upload, a kernel and a download, of 100 bytes each way.
void run_chunk(Timeline& timeline, StreamId stream) {
    run(timeline, stream);
    timeline.mark_pinned_copy(100);
    run(timeline, stream);
    timeline.mark_kernel();
    run(timeline, stream);
    timeline.mark_pinned_copy(100);
}

}  // namespace

TEST_CASE("An operation on another stream is unordered from its start to its last barrier") {
    Timeline timeline;
    const Time before = run(timeline, default_stream);
    const Time start = run(timeline, timeline.create_stream(true), "first");
    const Time barrier = timeline.tick();
    const Time own = run(timeline, timeline.create_stream(true), "second");

    CHECK(timeline.current().name == "second");
    CHECK(timeline.horizon() == start);
    CHECK(timeline.unordered_at(before) == nullptr);
    CHECK(timeline.unordered_at(own) == nullptr);
    for (const Time time : {start, barrier}) {
        REQUIRE(timeline.unordered_at(time) != nullptr);
        CHECK(timeline.unordered_at(time)->name == "first");
    }
}

TEST_CASE("The default stream is ordered with blocking streams only") {
    const bool blocking = GENERATE(true, false);
    Timeline timeline;
    const StreamId side = timeline.create_stream(blocking);
    const Time first = run(timeline, default_stream);
    const Time second = run(timeline, side);
    CHECK((timeline.unordered_at(first) == nullptr) == blocking);
    timeline.destroy_stream(side);
    CHECK_FALSE(timeline.has_stream(side));
    run(timeline, default_stream);
    CHECK((timeline.unordered_at(second) == nullptr) == blocking);
}

TEST_CASE("An event stands for what came before it, not after") {
    Timeline timeline;
    const StreamId producer = timeline.create_stream(false);
    const StreamId consumer = timeline.create_stream(false);
    const Time before = run(timeline, producer);
    const Clock event = timeline.record(producer);
    const Time after = run(timeline, producer);

    timeline.stream_waits(consumer, event);
    run(timeline, consumer);
    CHECK(timeline.unordered_at(before) == nullptr);
    CHECK(timeline.unordered_at(after) != nullptr);
    CHECK(timeline.unwaited_at(before) != nullptr);

    timeline.host_waits(event);
    CHECK(timeline.unwaited_at(before) == nullptr);
    CHECK(timeline.unwaited_at(after) != nullptr);
}

TEST_CASE("Copies are free to overlap only beside a kernel on another stream") {
    Timeline timeline;
    const StreamId first = timeline.create_stream(true);
    run_chunk(timeline, first);
    SECTION("One stream") {
        run_chunk(timeline, first);
        CHECK(timeline.bytes_free_to_overlap() == 0);
    }
    SECTION("Three streams count each copy once") {
        run_chunk(timeline, timeline.create_stream(true));
        run_chunk(timeline, timeline.create_stream(true));
        CHECK(timeline.bytes_free_to_overlap() == 600);
    }
    SECTION("A wait between the chunks") {
        timeline.host_waits(timeline.record(first));
        run_chunk(timeline, timeline.create_stream(true));
        CHECK(timeline.bytes_free_to_overlap() == 0);
    }
    SECTION("The default stream between the chunks") {
        run(timeline, default_stream);
        run_chunk(timeline, timeline.create_stream(true));
        CHECK(timeline.bytes_free_to_overlap() == 0);
    }
}

TEST_CASE("A full queue forgets its oldest operation") {
    Timeline timeline;
    const Time oldest = run(timeline, default_stream);
    for (std::size_t i = 0; i < queue_depth; ++i) run(timeline, default_stream);
    CHECK(timeline.unwaited_at(oldest) == nullptr);
    CHECK(timeline.unwaited_at(oldest + 1) != nullptr);
}

TEST_CASE("The clocks agree with plain sets of predecessors") {
    using Past = std::set<Time>;
    struct Stream {
        StreamId id;
        bool blocking;
        Past past;
    };
    const auto add = [](Past& to, const Past& from) { to.insert(from.begin(), from.end()); };

    std::mt19937 random(GENERATE(range(0U, 20U)));
    Timeline timeline;
    std::vector<Stream> streams{{default_stream, true, {}}};
    for (const bool blocking : {true, true, false, false})
        streams.push_back({timeline.create_stream(blocking), blocking, {}});
    Past host;
    Past destroyed;
    Past event_past;
    Clock event;
    std::vector<Time> starts;

    for (int step = 0; step < 200; ++step) {
        Stream& stream = streams[random() % streams.size()];
        const auto action = random() % 10;
        if (action == 0) {
            timeline.host_waits(event);
            add(host, event_past);
            continue;
        }
        if (action == 1 && stream.id != default_stream) {
            timeline.destroy_stream(stream.id);
            if (stream.blocking) add(destroyed, stream.past);
            stream = {timeline.create_stream(stream.blocking), stream.blocking, {}};
            continue;
        }
        if (stream.id == default_stream) add(stream.past, destroyed);
        for (const Stream& other : streams) {
            const bool one_is_default = (stream.id == default_stream) != (other.id == default_stream);
            if (one_is_default && stream.blocking && other.blocking) add(stream.past, other.past);
        }
        if (action == 2) {
            event = timeline.record(stream.id);
            event_past = stream.past;
        } else if (action == 3) {
            timeline.stream_waits(stream.id, event);
            add(stream.past, event_past);
        } else {
            const Time start = run(timeline, stream.id);
            Past expected;
            Past found;
            for (const Time earlier : starts) {
                if (!stream.past.contains(earlier) && !host.contains(earlier)) expected.insert(earlier);
                if (timeline.unordered_at(earlier) != nullptr) found.insert(earlier);
            }
            REQUIRE(found == expected);
            REQUIRE(timeline.horizon() == (expected.empty() ? start : *expected.begin()));
            stream.past.insert(start);
            starts.push_back(start);
        }
    }
}
