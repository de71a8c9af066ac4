// The approximate instructions. Each errs in the way that the PTX ISA documents, and within its bound,
// so that a program which needs more accuracy fails here as it would on a GPU. The bits are not a GPU's.
#include <numbers>

#include "arithmetic/families.hpp"
#include "arithmetic/rounding.hpp"

namespace warplab::emulator::arithmetic {

namespace {

constexpr int float_fraction_bits = 23;

/// The value of the last bit that is kept, in the bits of a double.
constexpr u64 last_kept(int fraction_bits) {
    return u64{1} << (52 - fraction_bits);
}

double chop(double value, int fraction_bits) {
    return std::bit_cast<double>(std::bit_cast<u64>(value) & ~(last_kept(fraction_bits) - 1));
}

double shorten(double value, int fraction_bits) {
    if (std::isnan(value)) return value;
    return chop(std::bit_cast<double>(std::bit_cast<u64>(value) + last_kept(fraction_bits) / 2),
                fraction_bits);
}

/// Errs by less than one unit in the last place, and keeps an exact result exact.
float chop_to_float(double value) {
    return static_cast<float>(chop(value, float_fraction_bits));
}

/// Gives an absolute error, so a result near zero loses its digits.
float to_fixed_point(double value, double step) {
    return static_cast<float>(std::rint(value / step) * step);
}

/// The angle becomes a number of turns in float32, so the error grows with it: the ISA allows 2^-20.5
/// up to 2 pi, and 2^-14.7 up to 100 pi.
double reduce_angle(float angle) {
    constexpr double turn = 2 * std::numbers::pi;
    const double turns = chop(double{angle} * double{static_cast<float>(1 / turn)}, float_fraction_bits);
    return turn * (std::abs(turns) < 1 ? turns : turns - std::rint(turns));
}

float sine(float a) {
    return to_fixed_point(std::sin(reduce_angle(a)), 0x1p-24);
}

float cosine(float a) {
    return to_fixed_point(std::cos(reduce_angle(a)), 0x1p-24);
}

/// The error is absolute between 0.5 and 2, and relative elsewhere: at most 2^-22.
float logarithm(float a) {
    const double exact = std::log2(double{a});
    return std::abs(exact) < 1 ? to_fixed_point(exact, 0x1p-22) : static_cast<float>(exact);
}

float exponential(float a) {
    return chop_to_float(std::exp2(double{a}));
}

/// The relative error is at most 2^-11.
float hyperbolic_tangent(float a) {
    return std::fpclassify(a) == FP_SUBNORMAL ? a : static_cast<float>(shorten(std::tanh(double{a}), 11));
}

float rough_reciprocal(float a) {
    return chop_to_float(1 / double{a});
}

float rough_square_root(float a) {
    return chop_to_float(std::sqrt(double{a}));
}

double reciprocal_root_f64(double a) {
    return 1 / std::sqrt(a);
}

float reciprocal_root(float a) {
    return chop_to_float(reciprocal_root_f64(double{a}));
}

/// It rounds twice, so it errs by up to two units in the last place.
float divide_full(float a, float b) {
    return static_cast<float>(double{a} * shorten(1 / double{b}, float_fraction_bits));
}

/// The reciprocal of a huge divisor is subnormal, and counts as zero.
float rough_divide(float a, float b) {
    return std::abs(b) > 0x1p126F ? a * std::copysign(0.0F, b) : divide_full(a, b);
}

/// With .ftz, the float64 forms read and write the upper 32 bits alone.
template <bool root>
double coarse_reciprocal(double a) {
    constexpr int fraction_bits = 20;
    const double input = flush_subnormal(chop(a, fraction_bits));
    const double result = root ? reciprocal_root_f64(input) : 1 / input;
    if (std::isnan(a) || std::isnan(result)) return std::bit_cast<double>(u64{canonical_nan} << 32);
    return flush_subnormal(shorten(result, fraction_bits));
}

Decoded decode_f64(Form& form) {
    const bool flush = form.take("ftz");
    if (form.is("rcp") && flush) return lanewise<coarse_reciprocal<false>>(1);
    if (form.is("rsqrt"))
        return flush ? lanewise<coarse_reciprocal<true>>(1) : lanewise<reciprocal_root_f64>(16);
    return {};
}

}  // namespace

Decoded decode_approximate(Form& form, Type type) {
    if (type.is_f32() && form.is("div") && form.take("full")) {
        return lanewise<with_options<divide_full>>(4, {.flush = form.take("ftz")});
    }
    if (!type.is_floating() || !form.take("approx")) return {};
    if (!type.is_f32()) return decode_f64(form);
    if (form.is("tanh")) return lanewise<hyperbolic_tangent>(1);
    const Options options{.flush = form.take("ftz")};
    if (form.is("sin")) return lanewise<with_options<sine>>(2, options);
    if (form.is("cos")) return lanewise<with_options<cosine>>(2, options);
    if (form.is("lg2")) return lanewise<with_options<logarithm>>(1, options);
    if (form.is("ex2")) return lanewise<with_options<exponential>>(1, options);
    if (form.is("rcp")) return lanewise<with_options<rough_reciprocal>>(1, options);
    if (form.is("sqrt")) return lanewise<with_options<rough_square_root>>(1, options);
    if (form.is("rsqrt")) return lanewise<with_options<reciprocal_root>>(1, options);
    if (form.is("div")) return lanewise<with_options<rough_divide>>(2, options);
    return {};
}

}  // namespace warplab::emulator::arithmetic
