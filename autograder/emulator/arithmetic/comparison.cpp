// Comparison and selection.
#include "arithmetic/families.hpp"
#include "arithmetic/rounding.hpp"

namespace warplab::emulator::arithmetic {

namespace {

// A comparison is the set of the outcomes for which it holds.
constexpr unsigned less = 1;
constexpr unsigned equal = 2;
constexpr unsigned greater = 4;
constexpr unsigned unordered = 8;

// The rest of the variant: how a third, predicate source joins in, and what stands for true.
constexpr unsigned join_shift = 4;
constexpr unsigned truth_shift = 6;
enum Join : unsigned { join_and, join_or, join_xor };
enum Truth : unsigned { truth_predicate, truth_integer, truth_float };

template <class T, unsigned outcomes>
bool holds(T a, T b) {
    if constexpr ((outcomes & unordered) != 0) return !holds<T, ~outcomes&(less | equal | greater)>(a, b);
    if constexpr (outcomes == less) return a < b;
    if constexpr (outcomes == equal) return a == b;
    if constexpr (outcomes == greater) return a > b;
    if constexpr (outcomes == (less | equal)) return a <= b;
    if constexpr (outcomes == (greater | equal)) return a >= b;
    return std::is_floating_point_v<T> ? a < b || a > b : a != b;
}

template <class T>
bool compare(Options options, T a, T b) {
    if constexpr (std::is_floating_point_v<T>) {
        a = flushed(options, a);
        b = flushed(options, b);
    }
    return (options.variant & (a < b ? less : a == b ? equal : a > b ? greater : unordered)) != 0;
}

u32 truth(Options options, bool value) {
    static constexpr std::array<u32, 3> values{1, 0xFFFFFFFF, std::bit_cast<u32>(1.0F)};
    return value ? values[options.variant >> truth_shift] : 0;
}

template <class T>
u32 set(Options options, T a, T b) {
    return truth(options, compare(options, a, b));
}

template <class T>
u32 set_joined(Options options, T a, T b, bool c) {
    const bool result = compare(options, a, b);
    const unsigned join = options.variant >> join_shift & 3;
    return truth(options, join == join_and ? result && c : join == join_or ? result || c : result != c);
}

template <class T>
T select(T a, T b, bool predicate) {
    const u32 mask = 0 - u32{predicate};  // A branch would often be mispredicted.
    if constexpr (std::is_class_v<T>) {
        return b ^ ((a ^ b) & T{mask, mask});
    } else {
        return b ^ ((a ^ b) & mask);
    }
}

template <class T>
u64 select_by_sign(Options options, u64 a, u64 b, T c) {
    options.variant = greater | equal;
    return compare(options, c, T{0}) ? a : b;
}

/// The variant follows the names in `decode_test`. PTX counts zero as normal.
template <class T>
bool test(Options options, T a) {
    const bool subnormal = std::fpclassify(a) == FP_SUBNORMAL;
    const std::array<bool, 6> answers{
        std::isfinite(a), std::isinf(a), !std::isnan(a), std::isnan(a), std::isfinite(a) && !subnormal,
        subnormal};
    return answers[options.variant];
}

Decoded decode_test(Form& form, Type type) {
    const auto property =
        form.take_one_of({"finite", "infinite", "number", "notanumber", "normal", "subnormal"});
    if (!property || !type.is_floating()) return {};
    return with_floating(
        type, [&]<class T>(T) { return lanewise<test<T>>(1, {.variant = static_cast<u8>(*property)}); });
}

/// It is 0 if there is no comparison for this type. Each list is in the order of its sets' values.
unsigned take_outcomes(Form& form, Type type) {
    if (type.is_untyped()) return form.take("eq") ? equal : form.take("ne") ? less | greater : 0;
    if (const auto i = form.take_one_of({"lt", "eq", "le", "gt", "ne", "ge"})) return *i + 1;
    if (type.is_floating()) {
        const auto i = form.take_one_of({"num", "nan", "ltu", "equ", "leu", "gtu", "neu", "geu"});
        return i ? *i + (less | equal | greater) : 0;
    }
    if (type.is_signed()) return 0;
    if (form.take("lo")) return less;
    if (form.take("ls")) return less | equal;
    if (form.take("hi")) return greater;
    return form.take("hs") ? greater | equal : 0;
}

template <class T, unsigned... candidates>
Decoded decode_common(unsigned outcomes, unsigned cost) {
    Decoded result;
    ((result = outcomes == candidates ? vectorised<holds<Comparable<T>, candidates>>(cost) : result), ...);
    return result;
}

template <class T>
Decoded decode_compared(Form& form, Type type, Truth truth_kind) {
    const unsigned outcomes = take_outcomes(form, type);
    if (outcomes == 0) return {};
    const auto join = form.take_one_of({"and", "or", "xor"});
    const Options options{
        .variant = static_cast<u8>(outcomes | join.value_or(0) << join_shift | truth_kind << truth_shift),
        .flush = type.is_f32() && form.take("ftz")};
    const unsigned cost = type.words();
    if (join) return lanewise<set_joined<T>>(cost, options);
    if constexpr (width<T> >= 32) {
        if (truth_kind == truth_predicate && !options.flush) {
            if (outcomes < (less | equal | greater))
                return decode_common<T, 1, 2, 3, 4, 5, 6>(outcomes, cost);
            if constexpr (std::is_floating_point_v<T>) {
                if (outcomes > unordered) return decode_common<T, 9, 10, 11, 12, 13, 14>(outcomes, cost);
            }
        }
    }
    return lanewise<set<T>>(cost, options);
}

Decoded decode_set(Form& form, Type type, Truth truth_kind) {
    const auto decode = [&]<class T>(T) { return decode_compared<T>(form, type, truth_kind); };
    return type.is_floating() ? with_floating(type, decode) : with_integer(type, decode);
}

}  // namespace

Decoded decode_comparison(Form& form, Type type) {
    if (type.is_predicate()) return {};
    if (form.is("selp"))
        return with_words(type, [&]<class T>(T) { return vectorised<select<T>>(type.words()); });
    if (form.is("setp")) return decode_set(form, type, truth_predicate);
    if (form.is("testp")) return decode_test(form, type);
    const Type result = form.take_type();
    if (form.is("set") && result.bits == 32 && !result.is_untyped()) {
        return decode_set(form, type, result.is_floating() ? truth_float : truth_integer);
    }
    if (form.is("slct") && result.bits >= 16) {
        if (type.is_f32()) return lanewise<select_by_sign<float>>(2, {.flush = form.take("ftz")});
        if (type.is_signed() && type.bits == 32) return lanewise<select_by_sign<s32>>(2);
    }
    return {};
}

}  // namespace warplab::emulator::arithmetic
