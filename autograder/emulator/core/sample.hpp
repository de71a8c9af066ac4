// Decides how many of a launch's blocks must run for an estimate of its time.
#pragma once

#include "core/state.hpp"

namespace warplab::emulator {

class Sample {
public:
    explicit Sample(const Grid& grid) : grid_(grid) {}

    /// Ask it after each block. A launch that is cheap runs whole, since later ones may depend on it.
    bool is_complete() {
        // A program of very many launches must end soon too.
        const std::uint64_t thrift = start_ > 30'000'000 ? 10 : 1;
        const std::uint64_t ran = grid_.blocks_ended;
        const std::uint64_t spent = grid_.steps - start_;
        const std::uint64_t last = grid_.steps - std::exchange(last_end_, grid_.steps);
        if (ran < 2) return false;
        // Where the first blocks have drawn all the work from a counter, the rest are cheap.
        const bool is_drained = grid_.launch.kernel.routine->may_wait() && ran == 2 && last * 100 < spent;
        runs_whole_ = runs_whole_ || is_drained || spent / ran * grid_.launch.blocks() * thrift <= 3'000'000;
        const std::uint64_t enough = ran < 4 ? 4'000'000 : ran < 256 ? 1'500'000 : 300'000;
        return (!runs_whole_ || spent > 30'000'000) && spent * thrift >= enough;
    }

private:
    const Grid& grid_;
    std::uint64_t start_ = grid_.steps;
    std::uint64_t last_end_ = start_;
    bool runs_whole_ = false;
};

}  // namespace warplab::emulator
