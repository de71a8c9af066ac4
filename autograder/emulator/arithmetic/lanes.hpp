// A warp's view of one register.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace warplab::emulator {

constexpr unsigned warp_size = 32;

/// One bit for each lane.
using Mask = std::uint32_t;
constexpr Mask all_lanes = ~Mask{0};

/// 32 bits for each lane.
using Words = std::array<std::uint32_t, warp_size>;

constexpr Mask lane_bit(unsigned lane) {
    return Mask{1} << lane;
}

constexpr unsigned first_lane(Mask mask) {
    return static_cast<unsigned>(std::countr_zero(mask));
}

/// A loop over this table is vectorised where one over `lane_bit` is not.
alignas(32) inline constexpr Words lane_bits = [] {
    Words bits{};
    for (unsigned lane = 0; lane < warp_size; ++lane) bits[lane] = lane_bit(lane);
    return bits;
}();

/// The halves of 64-bit values lie apart, so that narrower work touches `low` alone. A reader ignores the
/// bits above its type. A predicate is `truths` alone.
struct alignas(32) Lanes {
    Words low;
    Words high;
    Mask truths;

    [[nodiscard]] std::uint64_t operator[](unsigned lane) const {
        return std::uint64_t{high[lane]} << 32U | low[lane];
    }

    /// It serves a register of any type.
    void set(unsigned lane, std::uint64_t value) {
        low[lane] = static_cast<std::uint32_t>(value);
        high[lane] = static_cast<std::uint32_t>(value >> 32U);
        set_truths(0 - (low[lane] & 1U), lane_bit(lane));
    }

    void fill(std::uint64_t value) {
        low.fill(static_cast<std::uint32_t>(value));
        high.fill(static_cast<std::uint32_t>(value >> 32U));
        truths = 0 - (low[0] & 1U);
    }

    void set_truths(Mask values, Mask active) { truths = (truths & ~active) | (values & active); }
};

template <class Visit>
[[gnu::always_inline]] inline void for_each_lane(Mask mask, const Visit& visit) {
    for (; mask != 0; mask &= mask - 1) visit(first_lane(mask));
}

}  // namespace warplab::emulator
