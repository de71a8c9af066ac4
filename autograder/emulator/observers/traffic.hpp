// What one warp's access to global or shared memory costs a GPU.
#pragma once

#include "core/observer.hpp"

namespace warplab::emulator {

struct Traffic {
    unsigned sectors = 0;
    unsigned needed_sectors = 0;  ///< Had the same bytes lain side by side.
    unsigned bank_conflicts = 0;
};

/// For one instruction, which mostly repeats its last pattern of addresses at another place.
class TrafficMemo {
public:
    Traffic traffic_of(const Access& access);

private:
    struct Entry {
        alignas(32) Words pattern{};
        Mask lanes = 0;
        Space space = Space::global;
        Traffic traffic;
    };

    std::array<Entry, 8> entries_;  ///< By the word of its sector at which the pattern begins.
};

}  // namespace warplab::emulator
