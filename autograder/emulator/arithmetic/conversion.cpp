// cvt, between all integer and floating-point types.
#include <utility>

#include "arithmetic/families.hpp"
#include "arithmetic/rounding.hpp"

namespace warplab::emulator::arithmetic {

namespace {

template <class To, class From>
To convert(From a) {
    return static_cast<To>(a);
}

/// `From` is s64 or u64, and the variant says how many of its top bits are not the source's.
template <class From>
From widen(Options options, u64 a) {
    return static_cast<From>(a << options.variant) >> options.variant;
}

template <class To, class From>
To between_integers(Options options, u64 a) {
    using Limits = std::numeric_limits<To>;
    const From value = widen<From>(options, a);
    if (options.saturate && std::cmp_less(value, Limits::min())) return Limits::min();
    if (options.saturate && std::cmp_greater(value, Limits::max())) return Limits::max();
    return static_cast<To>(value);
}

template <class To, class From>
To from_integer(Options options, u64 a) {
    // A compiler's own sequence for u64 is right only when rounding to nearest. A long double holds any u64.
    const volatile auto exact = static_cast<long double>(widen<From>(options, a));
    return finished(options, static_cast<To>(exact));
}

template <class T>
T round_to_whole(Options options, T a) {
    a = flushed(options, a);
    switch (options.rounding) {
        case Rounding::zero:
            return std::trunc(a);
        case Rounding::down:
            return std::floor(a);
        case Rounding::up:
            return std::ceil(a);
        case Rounding::nearest:
            break;
    }
    return std::rint(a);
}

template <class T>
T to_whole(Options options, T a) {
    return finished(options, round_to_whole(options, a));
}

/// It always saturates. NaN gives 0, or the top bit alone if either type has 64 bits.
template <class To, class From>
To truncate(From a) {
    using Limits = std::numeric_limits<To>;
    if (std::isnan(a))
        return width<To> == 64 || width<From> == 64 ? static_cast<To>(u64{1} << (width<To> - 1)) : To{0};
    if (a <= static_cast<From>(Limits::min())) return Limits::min();
    if (a >= static_cast<From>(Limits::max())) return Limits::max();
    return static_cast<To>(a);
}

template <class To, class From>
To to_integer(Options options, From a) {
    return truncate<To>(round_to_whole(options, a));
}

Decoded decode_between_integers(Type to, Type from, Options options) {
    const bool drops_sign = from.is_signed() && !to.is_signed() && from.bits < to.bits && to.bits < 64;
    if (!options.saturate && !drops_sign) {
        const bool widens = to.bits > from.bits;  // Narrowing only picks a register, so it is free.
        return with_any_integer(widens ? from : to, [&]<class T>(T) {
            return to.bits == 64 ? vectorised<to_lane<T>>(widens ? 1 : 0)
                                 : vectorised<convert<T, T>>(widens ? 1 : 0);
        });
    }
    return with_any_integer(to, [&]<class To>(To) {
        return from.is_signed() ? lanewise<between_integers<To, s64>>(1, options)
                                : lanewise<between_integers<To, u64>>(1, options);
    });
}

template <class To>
Decoded decode_from_integer(Type from, Options options) {
    if (is_plain(options)) {
        return with_any_integer(from, []<class From>(From) { return vectorised<convert<To, From>>(1); });
    }
    return from.is_signed() ? rounded<from_integer<To, s64>>(1, options)
                            : rounded<from_integer<To, u64>>(1, options);
}

template <class From>
Decoded decode_to_integer(Type to, Options options) {
    if (to.is_signed() && to.bits == 32 && options.rounding == Rounding::zero)
        return vectorised<truncate<s32, From>>(1);
    return with_any_integer(to, [&]<class To>(To) { return lanewise<to_integer<To, From>>(1, options); });
}

template <class From>
Decoded decode_from_floating(Form& form, Type to, Options options) {
    if (const auto whole = form.take_one_of({"rni", "rzi", "rmi", "rpi"})) {
        options.rounding = static_cast<Rounding>(*whole);
        if (to.is_integer()) return decode_to_integer<From>(to, options);
        return to.bits == width<From> ? lanewise<to_whole<From>>(1, options) : Decoded{};
    }
    if (!to.is_floating()) return {};
    if (to.bits < width<From>) {
        const auto rounding = take_rounding(form);
        if (!rounding) return {};
        options.rounding = *rounding;
    }
    return with_floating(to, [&]<class To>(To) { return floating<convert<To, From>>(1, options); });
}

}  // namespace

Decoded decode_conversion(Form& form, Type type) {
    if (!form.is("cvt")) return {};
    const Type from = type;
    const Type to = form.take_type();
    if (!to.is_integer() && !to.is_floating()) return {};
    Options options{.variant = static_cast<u8>(64 - from.bits),
                    .flush = (from.is_f32() || to.is_f32()) && form.take("ftz"),
                    .saturate = form.take("sat")};
    if (from.is_floating()) {
        return with_floating(from,
                             [&]<class From>(From) { return decode_from_floating<From>(form, to, options); });
    }
    if (!from.is_integer()) return {};
    if (to.is_integer()) return decode_between_integers(to, from, options);
    const auto rounding = take_rounding(form);
    if (!rounding) return {};
    options.rounding = *rounding;
    return with_floating(to, [&]<class To>(To) { return decode_from_integer<To>(from, options); });
}

}  // namespace warplab::emulator::arithmetic
