// Eight lanes at a time, as the compiler's portable vectors.
#pragma once

#include "core/observer.hpp"

namespace warplab::emulator {

using Group = std::uint32_t __attribute__((vector_size(group_size * word_size)));

constexpr Group places_in_group{0, 1, 2, 3, 4, 5, 6, 7};

/// Eight words at any address. Through memcpy, the compiler may move them one by one.
using LooseGroup = std::uint32_t __attribute__((vector_size(sizeof(Group)), aligned(1), may_alias));

[[gnu::always_inline]] inline Group group_at(const void* words) {
    return *static_cast<const LooseGroup*>(words);
}

[[gnu::always_inline]] inline void put_group(void* words, const Group& group) {
    *static_cast<LooseGroup*>(words) = group;
}

/// All ones in each lane of the group that the mask has. `first` is the group's first lane.
[[gnu::always_inline]] inline Group lanes_in(Mask mask, unsigned first) {
    return reinterpret_cast<Group>((group_at(&lane_bits[first]) & mask) != 0);
}

/// The bits that any of the eight has.
[[gnu::always_inline]] inline std::uint32_t union_of(const Group& group) {
    using Half = std::uint64_t __attribute__((vector_size(sizeof(Group) / 2)));
    using Quads = std::uint64_t __attribute__((vector_size(sizeof(Group))));
    const auto quads = reinterpret_cast<Quads>(group);
    const Half both = Half{quads[0], quads[1]} | Half{quads[2], quads[3]};
    const std::uint64_t all = both[0] | both[1];
    return static_cast<std::uint32_t>(all | all >> 32U);
}

}  // namespace warplab::emulator
