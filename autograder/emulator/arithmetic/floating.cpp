// The floating-point instructions whose results IEEE 754 fixes.
#include "arithmetic/families.hpp"
#include "arithmetic/rounding.hpp"

namespace warplab::emulator::arithmetic {

namespace ieee {
namespace {

template <class T>
T add(T a, T b) {
    return a + b;
}

template <class T>
T subtract(T a, T b) {
    return a - b;
}

template <class T>
T multiply(T a, T b) {
    return a * b;
}

template <class T>
T multiply_add(T a, T b, T c) {
    return std::fma(a, b, c);
}

template <class T>
T divide(T a, T b) {
    return a / b;
}

template <class T>
T reciprocal(T a) {
    return 1 / a;
}

template <class T>
T square_root(T a) {
    return std::sqrt(a);
}

template <class T>
T absolute(T a) {
    return std::abs(a);
}

template <class T>
T negate(T a) {
    return -a;
}

/// A number wins over NaN, and -0 is less than +0.
template <class T, bool greatest>
T extreme(T a, T b) {
    using Bits = std::conditional_t<std::is_same_v<T, float>, u32, u64>;
    const auto x = std::bit_cast<Bits>(a);
    const auto y = std::bit_cast<Bits>(b);
    const T tie = std::bit_cast<T>(greatest ? x & y : x | y);
    const T unequal = (greatest ? b > a : b < a) ? b : a;
    const T ordered = a == b ? tie : unequal;
    return std::isnan(a) ? b : ordered;
}

template <bool greatest>
float extreme_or_nan(float a, float b) {
    return std::isunordered(a, b) ? a + b : extreme<float, greatest>(a, b);
}

/// The sign comes first, unlike in C. It works on bits, so a NaN keeps its own.
template <class T>
u64 copy_sign(u64 sign, u64 magnitude) {
    constexpr u64 sign_bit = u64{1} << (width<T> - 1);
    return (sign & sign_bit) | (magnitude & (sign_bit - 1));
}

template <class T, bool greatest>
Decoded decode_extreme(Form& form, unsigned cost, Options options) {
    if (std::is_same_v<T, float> && form.take("NaN")) {
        return lanewise<with_options<extreme_or_nan<greatest>>>(cost, options);
    }
    return floating<extreme<T, greatest>>(cost, options);
}

template <class T>
Decoded decode_typed(Form& form, unsigned cost) {
    constexpr bool single = std::is_same_v<T, float>;
    if (form.is("copysign")) return lanewise<copy_sign<T>>(1);

    Options options{.flush = single && form.take("ftz")};
    if (form.is("abs")) return floating<absolute<T>>(1, options);
    if (form.is("neg")) return floating<negate<T>>(1, options);
    if (form.is("min")) return decode_extreme<T, false>(form, cost, options);
    if (form.is("max")) return decode_extreme<T, true>(form, cost, options);

    const std::optional<Rounding> rounding = take_rounding(form);
    options.rounding = rounding.value_or(Rounding::nearest);
    const unsigned iteration_cost = single ? 8 : 24;
    if (rounding && form.is("div")) return floating<divide<T>>(iteration_cost, options);
    if (rounding && form.is("rcp")) return floating<reciprocal<T>>(iteration_cost, options);
    if (rounding && form.is("sqrt")) return floating<square_root<T>>(iteration_cost, options);

    options.saturate = single && form.take("sat");
    if (form.is("add")) return floating<add<T>>(cost, options);
    if (form.is("sub")) return floating<subtract<T>>(cost, options);
    if (form.is("mul")) return floating<multiply<T>>(cost, options);
    if (rounding && (form.is("fma") || form.is("mad"))) return floating<multiply_add<T>>(cost, options);
    return {};
}

}  // namespace
}  // namespace ieee

Decoded decode_floating(Form& form, Type type) {
    if (!type.is_floating()) return {};
    return with_floating(type, [&]<class T>(T) { return ieee::decode_typed<T>(form, type.words()); });
}

}  // namespace warplab::emulator::arithmetic
