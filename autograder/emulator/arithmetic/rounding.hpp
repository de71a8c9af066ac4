// What floating-point instructions share: rounding modes, .ftz and .sat.
#pragma once

#include <array>
#include <cfenv>
#include <cmath>
#include <limits>
#include <optional>

#include "arithmetic/form.hpp"
#include "arithmetic/lanewise.hpp"

namespace warplab::emulator::arithmetic {

inline std::optional<Rounding> take_rounding(Form& form) {
    const auto choice = form.take_one_of({"rn", "rz", "rm", "rp"});
    return choice ? std::optional(static_cast<Rounding>(*choice)) : std::nullopt;
}

template <class T>
T flush_subnormal(T value) {
    return std::abs(value) < std::numeric_limits<T>::min() ? std::copysign(T{0}, value) : value;
}

/// Applies .ftz, which concerns float32 alone.
template <class T>
T flushed(Options options, T value) {
    return std::is_same_v<T, float> && options.flush ? flush_subnormal(value) : value;
}

/// Applies .ftz and .sat to a result. Saturation turns NaN into 0.
template <class T>
T finished(Options options, T value) {
    value = flushed(options, value);
    if (!options.saturate) return value;
    return value > 1 ? 1 : value > 0 ? value : 0;
}

template <auto function, class Result, class... Parameters>
Result apply_options(Options options, Parameters... values) {
    return finished(options, function(flushed(options, values)...));
}

template <auto function, class Result, class... Parameters>
constexpr auto add_options(Result (*)(Parameters...)) {
    return &apply_options<function, Result, Parameters...>;
}

/// `function`, made to obey .ftz and .sat.
template <auto function>
constexpr auto with_options = add_options<function>(function);

template <auto function>
void run_rounded(const Command& command, Registers& registers, Mask active) {
    static constexpr std::array modes{FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
    const int before = std::fegetround();
    std::fesetround(modes[static_cast<std::size_t>(std::bit_cast<Options>(command.options).rounding)]);
    run_lanes<function>(command, registers, active);
    std::fesetround(before);
}

/// Like `lanewise`, with the CPU in the options' rounding mode.
template <auto function>
Decoded rounded(unsigned cost, Options options) {
    Decoded result = lanewise<function>(cost, options);
    if (options.rounding != Rounding::nearest) result.arithmetic.run = run_rounded<function>;
    return result;
}

inline bool is_plain(Options options) {
    return options.rounding == Rounding::nearest && !options.flush && !options.saturate;
}

/// An operation on floating-point values, with whatever modifiers it has.
template <auto function>
Decoded floating(unsigned cost, Options options) {
    return is_plain(options) ? vectorised<function>(cost) : rounded<with_options<function>>(cost, options);
}

}  // namespace warplab::emulator::arithmetic
