// Shuffles, votes and matches among a warp's lanes.
#pragma once

#include <type_traits>

#include "../host_defines.h"

namespace __warplab {

/// The type in which a value travels between lanes: small integers become int.
template <class T>
using Exchanged = std::enable_if_t<std::is_arithmetic_v<decltype(+std::declval<const T&>())>,
                                   decltype(+std::declval<const T&>())>;

/// The instruction's operand that splits a warp into groups of `width` lanes.
WARPLAB_DEVICE int groups(int width, int limit) {
    return (32 - width) << 8 | limit;
}

}  // namespace __warplab

// The value is passed by reference because it is often set only in the lane that the others read from.
// Clang would warn about passing it by value, and could drop the branch that leaves it unset.
#define WARPLAB_SHUFFLE(name, mode, Lane, limit)                                                      \
    template <class T, class Value = __warplab::Exchanged<T>>                                         \
    WARPLAB_DEVICE Value name(unsigned mask, const T& variable, Lane lane, int width = 32) {          \
        const Value value = variable;                                                                 \
        const int groups = __warplab::groups(width, limit);                                           \
        if constexpr (std::is_same_v<Value, float>) {                                                 \
            return __nvvm_shfl_sync_##mode##_f32(mask, value, lane, groups);                          \
        } else if constexpr (sizeof(Value) == 4) {                                                    \
            return __nvvm_shfl_sync_##mode##_i32(mask, value, lane, groups);                          \
        } else {                                                                                      \
            const auto bits = __builtin_bit_cast(unsigned long, value);                               \
            const unsigned low = __nvvm_shfl_sync_##mode##_i32(mask, int(bits), lane, groups);        \
            const unsigned high = __nvvm_shfl_sync_##mode##_i32(mask, int(bits >> 32), lane, groups); \
            return __builtin_bit_cast(Value, static_cast<unsigned long>(high) << 32 | low);           \
        }                                                                                             \
    }

WARPLAB_SHUFFLE(__shfl_sync, idx, int, 31)
WARPLAB_SHUFFLE(__shfl_up_sync, up, unsigned, 0)
WARPLAB_SHUFFLE(__shfl_down_sync, down, unsigned, 31)
WARPLAB_SHUFFLE(__shfl_xor_sync, bfly, int, 31)

WARPLAB_DEVICE int __all_sync(unsigned mask, int predicate) {
    return __nvvm_vote_all_sync(mask, predicate);
}
WARPLAB_DEVICE int __any_sync(unsigned mask, int predicate) {
    return __nvvm_vote_any_sync(mask, predicate);
}
WARPLAB_DEVICE int __uni_sync(unsigned mask, int predicate) {
    return __nvvm_vote_uni_sync(mask, predicate);
}
WARPLAB_DEVICE unsigned __ballot_sync(unsigned mask, int predicate) {
    return __nvvm_vote_ballot_sync(mask, predicate);
}

WARPLAB_DEVICE unsigned __activemask() {
    unsigned mask;
    asm volatile("activemask.b32 %0;" : "=r"(mask));
    return mask;
}

#define WARPLAB_MATCH(T, kind, type)                                                                \
    WARPLAB_DEVICE unsigned __match_any_sync(unsigned mask, T value) {                              \
        unsigned lanes;                                                                             \
        asm volatile("match.any.sync." type " %0, %1, %2;" : "=r"(lanes) : kind(value), "r"(mask)); \
        return lanes;                                                                               \
    }                                                                                               \
    WARPLAB_DEVICE unsigned __match_all_sync(unsigned mask, T value, int* all_equal) {              \
        unsigned lanes;                                                                             \
        asm volatile("match.all.sync." type " %0, %1, %2;" : "=r"(lanes) : kind(value), "r"(mask)); \
        *all_equal = lanes != 0;                                                                    \
        return lanes;                                                                               \
    }

WARPLAB_MATCH(int, "r", "b32")
WARPLAB_MATCH(unsigned, "r", "b32")
WARPLAB_MATCH(float, "f", "b32")
WARPLAB_MATCH(long, "l", "b64")
WARPLAB_MATCH(unsigned long, "l", "b64")
WARPLAB_MATCH(long long, "l", "b64")
WARPLAB_MATCH(unsigned long long, "l", "b64")
WARPLAB_MATCH(double, "d", "b64")

// These need sm_80. As under nvcc, the host's pass knows them too, so that code guarded by __CUDA_ARCH__
// compiles.
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 800
#define WARPLAB_REDUCE(name, T, combined)                                      \
    WARPLAB_DEVICE T __reduce_##name##_sync(unsigned mask, T value) {          \
        const auto combine = [](T a, T b) -> T { return combined; };           \
        if (mask == ~0U) {                                                     \
            for (int reach = 16; reach > 0; reach /= 2)                        \
                value = combine(value, __shfl_xor_sync(mask, value, reach));   \
            return value;                                                      \
        }                                                                      \
        T all = __shfl_sync(mask, value, __builtin_ctz(mask));                 \
        for (unsigned rest = mask & (mask - 1); rest != 0; rest &= rest - 1)   \
            all = combine(all, __shfl_sync(mask, value, __builtin_ctz(rest))); \
        return all;                                                            \
    }

WARPLAB_REDUCE(add, int, 0U + a + b)
WARPLAB_REDUCE(add, unsigned, a + b)
WARPLAB_REDUCE(min, int, a < b ? a : b)
WARPLAB_REDUCE(min, unsigned, a < b ? a : b)
WARPLAB_REDUCE(max, int, a < b ? b : a)
WARPLAB_REDUCE(max, unsigned, a < b ? b : a)
WARPLAB_REDUCE(and, unsigned, (a & b))
WARPLAB_REDUCE(or, unsigned, a | b)
WARPLAB_REDUCE(xor, unsigned, a ^ b)
#undef WARPLAB_REDUCE
#endif

#undef WARPLAB_MATCH
#undef WARPLAB_SHUFFLE
