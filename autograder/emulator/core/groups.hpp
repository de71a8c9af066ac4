// Eight lanes at a time, as the compiler's portable vectors.
#pragma once

#include <cstring>

#include "core/observer.hpp"

namespace warplab::emulator {

using Group = std::uint32_t __attribute__((vector_size(group_size * word_size)));

constexpr Group places_in_group{0, 1, 2, 3, 4, 5, 6, 7};

[[gnu::always_inline]] inline Group group_at(const void* words) {
    Group group;
    std::memcpy(&group, words, sizeof group);
    return group;
}

[[gnu::always_inline]] inline void put_group(void* words, const Group& group) {
    std::memcpy(words, &group, sizeof group);
}

/// All ones in each lane of the group that the mask has. `first` is the group's first lane.
[[gnu::always_inline]] inline Group lanes_in(Mask mask, unsigned first) {
    return reinterpret_cast<Group>((group_at(&lane_bits[first]) & mask) != 0);
}

/// The bits that any of the eight has.
[[gnu::always_inline]] inline std::uint32_t union_of(const Group& group) {
    using Half = std::uint64_t __attribute__((vector_size(sizeof(Group) / 2)));
    const auto halves = std::bit_cast<std::array<Half, 2>>(group);
    const Half both = halves[0] | halves[1];
    const std::uint64_t all = both[0] | both[1];
    return static_cast<std::uint32_t>(all | all >> 32U);
}

}  // namespace warplab::emulator
