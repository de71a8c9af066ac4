// Makes an instruction for a whole warp from a function of one lane's values.
// The function's parameters give the types and the number of the sources. Its first may be an Options.
#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <utility>

#include "arithmetic/arithmetic.hpp"
#include "arithmetic/types.hpp"

namespace warplab::emulator::arithmetic {

enum class Rounding : u8 { nearest, zero, down, up };

/// The modifiers that are too rare to have code of their own.
struct Options {
    u8 variant = 0;  ///< Each instruction gives this its own meaning.
    Rounding rounding = Rounding::nearest;
    bool flush = false;     ///< .ftz
    bool saturate = false;  ///< .sat
};

/// Its `run` is null if the instruction is unknown.
struct Decoded {
    Arithmetic arithmetic;
    std::size_t sources = 0;
    Handler extending = nullptr;  ///< It also fills the high half, if `run` does not.
};

constexpr u32 canonical_nan = 0x7FFFFFFF;

template <class T>
[[gnu::always_inline]] inline T from_lane(const Lanes& lanes, unsigned lane) {
    if constexpr (std::is_same_v<T, bool>) {
        return (lanes.truths & lane_bits[lane]) != 0;
    } else if constexpr (std::is_class_v<T>) {
        return {lanes.low[lane], static_cast<decltype(T::high)>(lanes.high[lane])};
    } else if constexpr (sizeof(T) == sizeof(u64)) {
        return std::bit_cast<T>(lanes[lane]);
    } else if constexpr (std::is_same_v<T, float>) {
        return std::bit_cast<float>(lanes.low[lane]);
    } else {
        return static_cast<T>(lanes.low[lane]);
    }
}

/// Extends an integer by its own sign, as cvt must when the register is wider than the type.
template <class T>
[[gnu::always_inline]] inline Halves<> to_lane(T value) {
    if constexpr (std::is_class_v<T>) {
        return {value.low, static_cast<u32>(value.high)};
    } else if constexpr (sizeof(T) == sizeof(u64)) {
        const auto bits = std::bit_cast<u64>(value);
        return {static_cast<u32>(bits), static_cast<u32>(bits >> 32U)};
    } else if constexpr (std::is_same_v<T, float>) {
        return {std::isnan(value) ? canonical_nan : std::bit_cast<u32>(value), 0};
    } else {
        return {static_cast<u32>(value),
                std::is_signed_v<T> ? static_cast<u32>(static_cast<s32>(value) >> 31) : 0};
    }
}

using Sources = std::array<const Lanes*, 4>;

template <class Function>
struct Signature;

template <class Result, class... Parameters>
struct Signature<Result (*)(Parameters...)> {
    using Type = Result;
    static constexpr std::size_t sources = sizeof...(Parameters);

    template <auto function, std::size_t... i>
    static Result call(Options, const Sources& from, unsigned lane, std::index_sequence<i...>) {
        return function(from_lane<Parameters>(*from[i], lane)...);
    }
};

template <class Result, class... Parameters>
struct Signature<Result (*)(Options, Parameters...)> {
    using Type = Result;
    static constexpr std::size_t sources = sizeof...(Parameters);

    template <auto function, std::size_t... i>
    static Result call(Options options, const Sources& from, unsigned lane, std::index_sequence<i...>) {
        return function(options, from_lane<Parameters>(*from[i], lane)...);
    }
};

/// A command's function of each lane.
template <auto function>
class LaneFunction {
public:
    using Call = Signature<decltype(function)>;
    using Result = typename Call::Type;

    LaneFunction(const Command& command, const Registers& registers)
        : options_(std::bit_cast<Options>(command.options)) {
        for (std::size_t i = 0; i < Call::sources; ++i) from_[i] = &registers[command.sources[i]];
    }

    Result operator()(unsigned lane) const {
        return Call::template call<function>(options_, from_, lane,
                                             std::make_index_sequence<Call::sources>{});
    }

private:
    Options options_;
    Sources from_{};
};

/// Never inlined, so that no arithmetic moves past a caller's change of the rounding mode.
template <auto function>
[[gnu::noinline]] void run_lanes(const Command& command, Registers& registers, Mask active) {
    const LaneFunction<function> compute(command, registers);
    Lanes& to = registers[command.destination];
    Mask truths = 0;
    for_each_lane(active, [&](unsigned lane) {
        const Halves<> value = to_lane(compute(lane));
        to.low[lane] = value.low;
        to.high[lane] = value.high;
        truths |= (value.low & 1U) << lane;
    });
    to.set_truths(truths, active);
}

/// Computes every lane, active or not, in loops that the compiler vectorises.
template <auto function>
void run_vectors(const Command& command, Registers& registers, Mask active) {
    const LaneFunction<function> compute(command, registers);
    using Result = typename LaneFunction<function>::Result;
    Lanes& to = registers[command.destination];
    if constexpr (std::is_same_v<Result, bool>) {
        Mask truths = 0;
        for (unsigned lane = 0; lane < warp_size; ++lane)
            truths |= lane_bits[lane] & (0 - static_cast<u32>(compute(lane)));
        to.set_truths(truths, active);
    } else {
        const auto fill = [&](const auto& merge) {
#ifndef __clang__
#pragma GCC ivdep  // The destination may be a source, but no lane reads another's value.
#endif
            for (unsigned lane = 0; lane < warp_size; ++lane) {
                const Halves<> value = to_lane(compute(lane));
                to.low[lane] = merge(to.low[lane], value.low, lane);
                if constexpr (sizeof(Result) == sizeof(u64))
                    to.high[lane] = merge(to.high[lane], value.high, lane);
            }
        };
        if (active == all_lanes) return fill([](u32, u32 value, unsigned) { return value; });
        fill([&](u32 old, u32 value, unsigned lane) {
            return old ^ ((old ^ value) & (0 - static_cast<u32>((active & lane_bits[lane]) != 0)));
        });
    }
}

template <auto function>
Decoded lanewise(unsigned cost, Options options = {}) {
    return {{run_lanes<function>, std::bit_cast<u32>(options), cost}, Signature<decltype(function)>::sources};
}

/// For the instructions that programs spend their time in. It costs further copies of the code.
template <auto function>
Decoded vectorised(unsigned cost, Options options = {}) {
    Decoded result = lanewise<function>(cost, options);
    if (sizeof(typename LaneFunction<function>::Result) < sizeof(u64))
        result.extending = result.arithmetic.run;
    result.arithmetic.run = fastest<run_vectors<function>, run_lanes<function>>();
    return result;
}

}  // namespace warplab::emulator::arithmetic
