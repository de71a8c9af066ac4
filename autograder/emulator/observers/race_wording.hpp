// Words the finding for a race, with the cure that fits the two accesses.
#pragma once

#include "core/launch.hpp"
#include "observers/history.hpp"

namespace warplab::emulator {

struct Race {
    const Region* region;
    Stamp earlier;
    Stamp later;
    bool earlier_writes;
    bool later_writes;
    std::size_t offset;  ///< Into the region.

    [[nodiscard]] bool both_write() const { return earlier_writes && later_writes; }

    /// One that writes, and the other.
    [[nodiscard]] const Stamp& write() const { return earlier_writes ? earlier : later; }
    [[nodiscard]] const Stamp& other() const { return earlier_writes ? later : earlier; }
};

/// Whether a store's line has loaded from the same address just before, as `sum[k] += x` does.
bool updates_in_place(const Program& program, InstructionId store);

/// `all` are the launch's races, this one among them.
Fault describe_race(const Race& race, const std::vector<Race>& all, const Launch& launch,
                    const Program& program);

}  // namespace warplab::emulator
