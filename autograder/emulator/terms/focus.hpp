// What a trace is to record, beyond the few blocks that it always takes.
#pragma once

#include <compare>
#include <cstdint>
#include <set>

namespace warplab {

struct BlockInFocus {
    static constexpr std::int64_t every_launch = -1;

    std::int64_t launch = 0;
    std::uint64_t block = 0;
    /// The count of warp instructions that the record must reach. It begins a little before that.
    std::uint64_t moment = 0;

    auto operator<=>(const BlockInFocus&) const = default;
};

struct TraceFocus {
    std::uint64_t measurement = 0;  ///< 0 for a whole program, and from 1 for a worker's calls.
    std::uint64_t watched = 0;      ///< An address. Blocks that touch it are listed, and those steps kept.
    std::set<BlockInFocus> blocks;

    bool operator==(const TraceFocus&) const = default;
};

}  // namespace warplab
