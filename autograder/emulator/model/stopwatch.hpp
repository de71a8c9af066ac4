// The time of a whole program. The host queues work, and three engines run it side by side: one for kernels,
// and one for copies each way. The host's own code takes no time, so that all machines agree.
#pragma once

#include <functional>
#include <map>

#include "model/meter.hpp"
#include "streams/timeline.hpp"

namespace warplab::emulator {

/// When the timeline's current operation runs, in seconds since the stopwatch's restart.
struct Period {
    const char* kind;  ///< launch, upload, download, copy, fill or library.
    std::size_t bytes = 0;
    double start = 0;
    double end = 0;
};

class Stopwatch {
public:
    Stopwatch(const Program& program, const ModelledCard& card, const Timeline& timeline)
        : meter(program, card), card_(card), timeline_(timeline) {}

    // Each of these is the timeline's current operation. A region is null for ordinary host memory.
    void add_launch(const Grid& grid, unsigned registers, unsigned spilled);
    void add_copy(const Region* to, const Region* from, std::size_t bytes);
    void add_fill(const Region& region, std::size_t bytes);
    void add_library_call(std::size_t instructions);
    void add_library_bytes(std::size_t bytes);

    /// An allocation in a stream comes from a pool, and is as quick as a small one.
    void add_allocation(const Region& region, bool is_pooled);
    void add_release(const Region& region);

    void wait_for(const Clock& event);
    void wait_for_all();

    /// The seconds at which the card would reach an event that is recorded now.
    [[nodiscard]] double time_of(const Clock& event) const;

    /// It also empties the L2 cache.
    void restart();

    /// With `keeps_workspaces`, what is still allocated costs nothing: the next call would reuse it.
    TimeEstimate read(bool keeps_workspaces);

    Meter meter;
    /// Optional. It hears of a library call again each time that the call grows longer.
    std::function<void(const Period&)> on_period;

private:
    enum Engine { kernels, uploads, downloads, engine_count };

    /// Returns when it ends.
    double queue(Period period, Engine engine, double seconds, double exclusive_seconds);

    const ModelledCard& card_;
    const Timeline& timeline_;
    double host_ = 0;
    double start_ = 0;
    Period latest_{};
    std::array<double, engine_count> free_at_{};
    std::map<std::pair<StreamId, Time>, double> ends_;  ///< Of what the host has not waited for.
    std::map<const Region*, double> allocations_;       ///< The seconds of each live one.
    TimeEstimate estimate_;                             ///< Its launches hold sums.
};

}  // namespace warplab::emulator
