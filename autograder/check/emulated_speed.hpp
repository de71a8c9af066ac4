// Judges speed without a GPU: by the counters, by how the work is shared, and for a named card by the
// estimate.
#pragma once

#include <future>

#include "check/emulated.hpp"
#include "check/estimate.hpp"

namespace warplab {

/// Each of its runs is made once, when it is first wanted.
class EmulatedSpeed {
public:
    explicit EmulatedSpeed(const Trial& trial);

    /// Those runs, so that spare cores can make them early. They throw nothing.
    [[nodiscard]] std::vector<std::function<void()>> runs() const;

    /// What the counted case used. It is empty if no such case is run.
    [[nodiscard]] std::function<protocol::Usage()> usage() const;

    /// Throws a Rejection.
    void check(Result& result) const;

private:
    const Trial& trial_;
    std::shared_future<Counted> counted_;
    std::shared_future<TimedRun> timed_;
    std::shared_future<std::optional<CalibratedTime>> reference_;
};

}  // namespace warplab
