// math.NAME.f32 and math.NAME.f64: the pseudo-instructions that our headers use for CUDA's maths library.
// A float32 result is computed in float64 and rounded.
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <string_view>

#include "arithmetic/families.hpp"

namespace warplab::emulator::arithmetic {

namespace {

constexpr long double pi = std::numbers::pi_v<long double>;

double sine_pi(double x) {
    const double turn = std::remainder(x, 2.0);  // Exact, as is the folding below.
    if (turn == 0 || std::abs(turn) == 1) return std::copysign(0.0, x);
    return static_cast<double>(
        std::sin(pi * (std::abs(turn) > 0.5 ? std::copysign(1.0, turn) - turn : turn)));
}

double cosine_pi(double x) {
    return static_cast<double>(std::sin(pi * (0.5L - std::abs(std::remainder(x, 2.0)))));
}

double inverse_erf(double x) {
    const long double target = std::abs(x);
    if (!(target <= 1)) return std::numeric_limits<double>::quiet_NaN();
    if (target == 1) return x * std::numeric_limits<double>::infinity();
    // Newton's method. In the tail it works on log(erfc), which is nearly a parabola and keeps its digits.
    const bool tail = target > 0.5L;
    long double y = tail ? std::sqrt(-std::log(1 - target)) : target;
    for (int step = 0; step < 7; ++step) {
        const long double slope = 2 * std::numbers::inv_sqrtpi_v<long double> * std::exp(-y * y);
        const long double rest = std::erfc(y);
        y += (tail ? rest * std::log(rest / (1 - target)) : target - std::erf(y)) / slope;
    }
    return std::copysign(static_cast<double>(y), x);
}

double normal_distribution(double x) {
    return static_cast<double>(std::erfc(-x / std::numbers::sqrt2_v<long double>) / 2);
}

double log_gamma(double x) {
    int sign = 0;
    return ::lgamma_r(x, &sign);  // lgamma would write the host program's signgam.
}

/// glibc's float64 cube root errs by more than CUDA's may.
long double cube_root(double x) {
    return std::cbrt(static_cast<long double>(x));
}

template <class Signature>
struct Entry {
    std::string_view name;
    Signature* function;
    unsigned cost;  ///< In float32.
};

constexpr auto unary_functions = std::to_array<Entry<double(double)>>({
    {"sin", ::sin, 25},
    {"cos", ::cos, 25},
    {"tan", ::tan, 30},
    {"asin", ::asin, 20},
    {"acos", ::acos, 20},
    {"atan", ::atan, 20},
    {"sinh", ::sinh, 20},
    {"cosh", ::cosh, 15},
    {"tanh", ::tanh, 15},
    {"asinh", ::asinh, 35},
    {"acosh", ::acosh, 35},
    {"atanh", ::atanh, 30},
    {"exp", ::exp, 8},
    {"exp2", ::exp2, 4},
    {"exp10", ::exp10, 10},
    {"expm1", ::expm1, 20},
    {"log", ::log, 20},
    {"log2", ::log2, 20},
    {"log10", ::log10, 20},
    {"log1p", ::log1p, 25},
    {"logb", ::logb, 8},
    {"cbrt", [](double x) { return static_cast<double>(cube_root(x)); }, 15},
    {"rcbrt", [](double x) { return static_cast<double>(1 / cube_root(x)); }, 15},
    {"rsqrt", [](double x) { return static_cast<double>(1 / std::sqrt(static_cast<long double>(x))); }, 4},
    {"round", ::round, 4},
    {"erf", ::erf, 20},
    {"erfc", ::erfc, 40},
    {"erfinv", inverse_erf, 25},
    {"tgamma", ::tgamma, 60},
    {"lgamma", log_gamma, 60},
    {"sinpi", sine_pi, 20},
    {"cospi", cosine_pi, 20},
    {"normcdf", normal_distribution, 45},
});

constexpr auto binary_functions = std::to_array<Entry<double(double, double)>>({
    {"atan2", ::atan2, 35},
    {"pow", ::pow, 40},
    {"hypot", ::hypot, 20},
    {"rhypot", [](double x, double y) { return static_cast<double>(1 / ::hypotl(x, y)); }, 15},
    {"fmod", ::fmod, 30},
    {"remainder", ::remainder, 40},
    {"fdim", ::fdim, 3},
});

template <class T>
T unary(Options options, T a) {
    return static_cast<T>(unary_functions[options.variant].function(double{a}));
}

template <class T>
T binary(Options options, T a, T b) {
    return static_cast<T>(binary_functions[options.variant].function(double{a}, double{b}));
}

template <class T>
T next_after(T a, T b) {
    return std::nextafter(a, b);
}

template <class T>
T scale(T a, s32 exponent) {
    return std::ldexp(a, exponent);
}

/// C leaves the results for 0 and NaN to the platform, and CUDA fixes them.
template <class T>
s32 exponent_of(T a) {
    return a == 0 || std::isnan(a) ? std::numeric_limits<s32>::min() : std::ilogb(a);
}

template <class T>
Decoded decode_function(Form& form) {
    // Float64 needs longer polynomials, of dearer operations.
    constexpr unsigned factor = std::is_same_v<T, float> ? 1 : 3;
    for (u8 i = 0; const auto& entry : unary_functions) {
        if (form.take(entry.name)) return lanewise<unary<T>>(factor * entry.cost, {.variant = i});
        ++i;
    }
    for (u8 i = 0; const auto& entry : binary_functions) {
        if (form.take(entry.name)) return lanewise<binary<T>>(factor * entry.cost, {.variant = i});
        ++i;
    }
    if (form.take("nextafter")) return lanewise<next_after<T>>(10);
    if (form.take("ldexp")) return lanewise<scale<T>>(8);
    if (form.take("ilogb")) return lanewise<exponent_of<T>>(8);
    return {};
}

}  // namespace

Decoded decode_math(Form& form, Type type) {
    if (!form.is("math") || !type.is_floating()) return {};
    return with_floating(type, [&]<class T>(T) { return decode_function<T>(form); });
}

}  // namespace warplab::emulator::arithmetic
