// Tells a person who is waiting how far a long run is.
#pragma once

#include <chrono>

#include "core/state.hpp"

namespace warplab::emulator {

class ProgressReporter final : public Observer {
public:
    void launch_begins(const Grid& /*grid*/) override { ++launches_; }
    void launch_goes_on(const Grid& grid) override;

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::seconds first_pause{3};

    Clock::time_point start_ = Clock::now();
    std::chrono::seconds next_ = first_pause;
    std::size_t launches_ = 0;
};

}  // namespace warplab::emulator
