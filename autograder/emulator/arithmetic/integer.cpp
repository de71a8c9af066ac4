// Integer arithmetic. It wraps round, and never traps.
#include <algorithm>
#include <limits>

#include "arithmetic/families.hpp"

namespace warplab::emulator::arithmetic {

namespace {

__extension__ using s128 = __int128;
__extension__ using u128 = unsigned __int128;

// The low bits of these do not depend on the sign or on higher bits, so two widths serve every type.

template <class T>
T add(T a, T b) {
    return a + b;
}

template <class T>
T subtract(T a, T b) {
    return a - b;
}

template <class T>
T negate(T a) {
    return T{} - a;
}

template <class T>
T multiply_low(T a, T b) {
    return a * b;
}

template <class T>
u64 multiply_wide(T a, T b) {
    return static_cast<u64>(a) * static_cast<u64>(b);
}

template <class T>
Halves<> multiply_halves(T a, T b) {
    return {static_cast<u32>(a) * static_cast<u32>(b), static_cast<u32>(multiply_wide(a, b) >> 32U)};
}

/// An index times an element's size. The variant is that size's logarithm, from 1 to 30.
template <class T>
Halves<> scale_index(Options options, T a, T /*size*/) {
    return {static_cast<u32>(a) << options.variant, static_cast<u32>(a >> (32 - options.variant))};
}

template <class T>
u64 multiply_high(T a, T b) {
    if constexpr (width<T> < 64) {
        return multiply_wide(a, b) >> width<T>;
    } else {
        using Wide = std::conditional_t<std::is_signed_v<T>, s128, u128>;
        return static_cast<u64>((Wide{a} * b) >> 64);
    }
}

template <class T, unsigned shift>
u64 multiply_24(T a, T b) {
    const auto low_24 = [](T value) { return static_cast<T>(static_cast<u32>(value) << 8) >> 8; };
    return multiply_wide(low_24(a), low_24(b)) >> shift;
}

template <auto multiply, class T, class Sum = u64>
Sum multiply_add(T a, T b, Sum c) {
    return multiply(a, b) + c;
}

s32 saturate(s64 value) {
    using Limits = std::numeric_limits<s32>;
    return static_cast<s32>(std::clamp<s64>(value, Limits::min(), Limits::max()));
}

s32 add_saturated(s32 a, s32 b) {
    return saturate(s64{a} + b);
}

s32 subtract_saturated(s32 a, s32 b) {
    return saturate(s64{a} - b);
}

template <auto multiply>
s32 multiply_add_saturated(s32 a, s32 b, s32 c) {
    return add_saturated(static_cast<s32>(multiply(a, b)), c);
}

/// PTX leaves the result of a division by zero to the machine.
constexpr u64 divided_by_zero = ~u64{0};

template <class T>
u64 divide(T a, T b) {
    if (b == 0) return divided_by_zero;
    if (std::is_signed_v<T> && b == static_cast<T>(-1)) return negate(static_cast<u64>(a));
    return static_cast<u64>(a / b);
}

template <class T>
u64 remainder(T a, T b) {
    if (b == 0) return divided_by_zero;
    if (std::is_signed_v<T> && b == static_cast<T>(-1)) return 0;
    return static_cast<u64>(a % b);
}

template <class T>
T minimum(T a, T b) {
    return std::min(a, b);
}

template <class T>
T maximum(T a, T b) {
    return std::max(a, b);
}

template <class T>
u64 add_distance(T a, T b, u64 c) {
    return c + static_cast<u64>(maximum(a, b)) - static_cast<u64>(minimum(a, b));
}

template <class T>
u64 absolute(T a) {
    return add_distance<T>(a, 0, 0);
}

/// dp4a and dp2a. The variant is the first byte of `b` to use.
template <class PartOfA, class PartOfB>
u32 dot_product(Options options, u32 a, u32 b, u32 sum) {
    for (unsigned i = 0; i < sizeof(u32) / sizeof(PartOfA); ++i) {
        const auto x = static_cast<PartOfA>(a >> (i * width<PartOfA>));
        const auto y = static_cast<PartOfB>(b >> ((i + options.variant) * 8));
        sum += static_cast<u32>(x * y);
    }
    return sum;
}

template <class PartOfB>
Decoded decode_dot_product(Form& form) {
    const Type a = form.take_type();
    if (!a.is_integer() || a.bits != 32) return {};
    if (form.is("dp4a"))
        return a.is_signed() ? lanewise<dot_product<s8, PartOfB>>(1) : lanewise<dot_product<u8, PartOfB>>(1);
    const auto half = form.take_one_of({"lo", "hi"});
    if (!half) return {};
    const Options options{.variant = static_cast<u8>(2 * *half)};
    return a.is_signed() ? lanewise<dot_product<s16, PartOfB>>(1, options)
                         : lanewise<dot_product<u16, PartOfB>>(1, options);
}

Decoded decode_saturated(Form& form) {
    if (form.is("add")) return lanewise<add_saturated>(1);
    if (form.is("sub")) return lanewise<subtract_saturated>(1);
    if (form.is("mad") && form.take("hi")) return lanewise<multiply_add_saturated<multiply_high<s32>>>(2);
    if (form.is("mad24") && form.take("hi")) return lanewise<multiply_add_saturated<multiply_24<s32, 16>>>(3);
    return {};
}

template <class T>
Decoded decode_product(Form& form, unsigned cost) {
    using Word = std::conditional_t<width<T> == 64, u64, u32>;
    const bool adds = form.is("mad");
    if (form.take("lo")) {
        return adds ? vectorised<multiply_add<multiply_low<Word>, Word, Word>>(cost)
                    : vectorised<multiply_low<Word>>(cost);
    }
    if (form.take("hi")) {
        return adds ? lanewise<multiply_add<multiply_high<T>, T>>(cost) : lanewise<multiply_high<T>>(cost);
    }
    if constexpr (width<T> < 64) {
        if (form.take("wide")) {
            if (adds) return vectorised<multiply_add<multiply_halves<T>, T, Halves<>>>(cost);
            const u64 size = form.immediate().value_or(0);
            if constexpr (width<T> == 32) {
                if (std::has_single_bit(size) && size > 1 && size <= 1U << 30U)
                    return vectorised<scale_index<T>>(cost,
                                                      {.variant = static_cast<u8>(std::countr_zero(size))});
            }
            return vectorised<multiply_halves<T>>(cost);
        }
    }
    return {};
}

template <class T, unsigned shift>
Decoded decode_product_24(const Form& form) {
    return form.is("mad24") ? lanewise<multiply_add<multiply_24<T, shift>, T>>(2)
                            : lanewise<multiply_24<T, shift>>(2);
}

template <class T>
Decoded decode_whole(Form& form, unsigned cost) {
    constexpr unsigned division_cost = 20;
    if (form.is("mul") || form.is("mad")) return decode_product<T>(form, cost);
    if (form.is("div")) return lanewise<divide<T>>(division_cost * cost * cost);
    if (form.is("rem")) return lanewise<remainder<T>>(division_cost * cost * cost);
    if (form.is("min")) return vectorised<minimum<T>>(cost);
    if (form.is("max")) return vectorised<maximum<T>>(cost);
    if (form.is("sad")) return lanewise<add_distance<T>>(cost);
    if constexpr (std::is_signed_v<T>) {
        if (form.is("abs")) return lanewise<absolute<T>>(cost);
    }
    if constexpr (width<T> == 32) {
        if (form.is("mul24") || form.is("mad24")) {
            if (form.take("lo")) return decode_product_24<T, 0>(form);
            if (form.take("hi")) return decode_product_24<T, 16>(form);
        }
        if (form.is("dp4a") || form.is("dp2a")) {
            return decode_dot_product<std::conditional_t<std::is_signed_v<T>, s8, u8>>(form);
        }
    }
    return {};
}

}  // namespace

Decoded decode_integer(Form& form, Type type) {
    if (!type.is_integer()) return {};
    if (type.is_signed() && type.bits == 32 && form.take("sat")) return decode_saturated(form);
    const unsigned cost = type.words();
    if (form.is("add")) return with_words(type, [&]<class T>(T) { return vectorised<add<T>>(cost); });
    if (form.is("sub")) return with_words(type, [&]<class T>(T) { return vectorised<subtract<T>>(cost); });
    if (form.is("neg") && type.is_signed())
        return with_words(type, [&]<class T>(T) { return vectorised<negate<T>>(cost); });
    return with_integer(type, [&]<class T>(T) { return decode_whole<T>(form, cost); });
}

}  // namespace warplab::emulator::arithmetic
