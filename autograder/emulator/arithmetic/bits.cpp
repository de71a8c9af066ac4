// Moves, logic, shifts, and work on fields of bits.
#include <algorithm>
#include <array>

#include "arithmetic/families.hpp"

namespace warplab::emulator::arithmetic {

namespace {

template <class T>
T move(T a) {
    return a;
}

template <class T>
T invert(T a) {
    return ~a;
}

template <class T>
T both(T a, T b) {
    return a & b;
}

template <class T>
T either(T a, T b) {
    return a | b;
}

template <class T>
T differ(T a, T b) {
    return a ^ b;
}

/// Logic on predicates takes all lanes in one word.
template <auto function>
void run_on_truths(const Command& command, Registers& registers, Mask active) {
    const Mask first = registers[command.sources[0]].truths;
    if constexpr (Signature<decltype(function)>::sources == 1) {
        registers[command.destination].set_truths(function(first), active);
    } else {
        registers[command.destination].set_truths(function(first, registers[command.sources[1]].truths),
                                                  active);
    }
}

template <class T>
bool is_zero(T a) {
    return a == 0;
}

u32 look_up_logic(u32 a, u32 b, u32 c, u32 table) {
    u32 result = 0;
    for (unsigned row = 0; row < 8; ++row) {
        if (table >> row & 1) result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
    }
    return result;
}

/// Bits that pass a narrower type's top are ignored.
template <class T = u64>
T shift_left(std::type_identity_t<T> a, u32 count) {
    return (a << (count % width<T>)) & (T{0} - (count < width<T>));
}

/// The variant is the count, from 1 to 31.
Halves<> shift_halves_left(Options options, Halves<> a, u32 /*count*/) {
    return {a.low << options.variant, a.high << options.variant | a.low >> (32 - options.variant)};
}

template <class T>
T shift_right(T a, u32 count) {
    const auto shifted = static_cast<T>(a >> std::min(count, width<T> - 1));
    return std::is_unsigned_v<T> ? static_cast<T>(shifted & (T{0} - (count < width<T>))) : shifted;
}

u64 join(u32 low, u32 high) {
    return u64{high} << 32 | low;
}

template <bool left>
u32 funnel_shift(Options options, u32 low, u32 high, u32 count) {
    count = options.saturate ? std::min(count, 32U) : count % 32;
    return static_cast<u32>(join(low, high) >> (left ? 32 - count : count));
}

template <class T>
int count_ones(T a) {
    return std::popcount(a);
}

template <class T>
int count_leading_zeros(T a) {
    return std::countl_zero(a);
}

template <class T>
T reverse(T a) {
    T result = 0;
    for (unsigned i = 0; i < width<T>; ++i) result = result << 1 | (a >> i & 1);
    return result;
}

/// The highest bit that differs from the sign. The variant is .shiftamt.
template <class T>
int find_highest(Options options, T a) {
    if constexpr (std::is_signed_v<T>) a = a < 0 ? ~a : a;
    if (a == 0) return -1;
    const int zeros = std::countl_zero(static_cast<std::make_unsigned_t<T>>(a));
    return options.variant ? zeros : int{width<T>} - 1 - zeros;
}

/// Where the `count`th set bit is, going up from `base`, or down if `count` is negative.
int find_nth(u32 mask, u32 base, s32 count) {
    if (count == 0) return (shift_right(mask, base) & 1) != 0 ? static_cast<int>(base) : -1;
    const int step = count > 0 ? 1 : -1;
    for (u32 position = base; position < 32; position += static_cast<u32>(step)) {
        if (mask >> position & 1) count -= step;
        if (count == 0) return static_cast<int>(position);
    }
    return -1;
}

u64 low_bits(u32 count) {
    return shift_left(1, count) - 1;
}

template <class T>
u64 extract_field(T a, u8 position, u8 length) {
    const u64 field = static_cast<u64>(shift_right(a, position)) & low_bits(length);
    const bool negative =
        std::is_signed_v<T> && length != 0 && (shift_right(a, position + length - 1U) & 1) != 0;
    return negative ? field | ~low_bits(length) : field;
}

u64 insert_field(u64 field, u64 base, u8 position, u8 length) {
    const u64 mask = shift_left(low_bits(length), position);
    return (base & ~mask) | (shift_left(field, position) & mask);
}

/// Each four bits of the selector pick a byte, or with their top bit set, that byte's sign.
u32 permute(u32 a, u32 b, u32 selector) {
    u32 result = 0;
    for (unsigned i = 0; i < 4; ++i, selector >>= 4) {
        const u32 byte = static_cast<u8>(join(a, b) >> (8 * (selector & 7)));
        result |= (selector & 8 ? (byte >> 7) * 0xFF : byte) << (8 * i);
    }
    return result;
}

u32 permute_by_mode(Options options, u32 a, u32 b, u32 c) {
    static constexpr std::array<std::array<u32, 4>, 6> selectors{{
        {0x3210, 0x4321, 0x5432, 0x6543},  // f4e
        {0x5670, 0x6701, 0x7012, 0x0123},  // b4e
        {0x0000, 0x1111, 0x2222, 0x3333},  // rc8
        {0x3210, 0x3211, 0x3222, 0x3333},  // ecl
        {0x0000, 0x1110, 0x2210, 0x3210},  // ecr
        {0x1010, 0x3232, 0x1010, 0x3232},  // rc16
    }};
    return permute(a, b, selectors[options.variant][c % 4]);
}

template <auto function, bool predicate>
Decoded logic(unsigned cost) {
    if constexpr (predicate) {
        return {{run_on_truths<function>, 0, cost}, Signature<decltype(function)>::sources};
    } else {
        return vectorised<function>(cost);
    }
}

template <class T, bool predicate = false>
Decoded decode_logic(const Form& form, unsigned cost) {
    // It is free, because a GPU's assembler removes most moves.
    if (form.is("mov")) return logic<move<T>, predicate>(0);
    if (form.is("and")) return logic<both<T>, predicate>(cost);
    if (form.is("or")) return logic<either<T>, predicate>(cost);
    if (form.is("xor")) return logic<differ<T>, predicate>(cost);
    if (form.is("not")) return logic<invert<T>, predicate>(cost);
    return {};
}

Decoded decode_shift_left(const Form& form, Type type) {
    if (type.bits < 64) return vectorised<shift_left<u32>>(1);
    const u64 count = form.immediate().value_or(0);
    if (count == 0 || count >= 32) return vectorised<shift_left<u64>>(2);
    return vectorised<shift_halves_left>(2, {.variant = static_cast<u8>(count)});
}

/// The instructions that exist for .b32 alone.
Decoded decode_word(Form& form) {
    if (form.is("lop3")) return lanewise<look_up_logic>(1);
    if (form.is("fns")) return lanewise<find_nth>(20);
    if (form.is("prmt")) {
        const auto mode = form.take_one_of({"f4e", "b4e", "rc8", "ecl", "ecr", "rc16"});
        return mode ? lanewise<permute_by_mode>(1, {.variant = static_cast<u8>(*mode)})
                    : lanewise<permute>(1);
    }
    if (!form.is("shf")) return {};
    const Options options{.saturate = form.take("clamp")};
    if (!options.saturate && !form.take("wrap")) return {};
    if (form.take("l")) return lanewise<funnel_shift<true>>(1, options);
    if (form.take("r")) return lanewise<funnel_shift<false>>(1, options);
    return {};
}

template <class T>
Decoded decode_field(Form& form, Type type) {
    const unsigned cost = type.words();
    if (form.is("shr")) return vectorised<shift_right<T>>(cost);
    if constexpr (std::is_unsigned_v<T>) {
        if (form.is("cnot") && type.is_untyped()) return lanewise<is_zero<T>>(cost);
    }
    if constexpr (width<T> >= 32) {
        if (form.is("bfe") && type.is_integer()) return lanewise<extract_field<T>>(cost);
        if (form.is("bfind") && type.is_integer())
            return lanewise<find_highest<T>>(cost, {.variant = form.take("shiftamt")});
    }
    if constexpr (width<T> >= 32 && std::is_unsigned_v<T>) {
        if (!type.is_untyped()) return {};
        if (form.is("popc")) return lanewise<count_ones<T>>(cost);
        if (form.is("clz")) return lanewise<count_leading_zeros<T>>(cost);
        if (form.is("brev")) return lanewise<reverse<T>>(cost);
        if (form.is("bfi")) return lanewise<insert_field>(cost);
    }
    return {};
}

}  // namespace

Decoded decode_bits(Form& form, Type type) {
    if (type.is_predicate()) return decode_logic<Mask, true>(form, 1);
    if (type.is_untyped() || form.is("mov")) {
        const Decoded found =
            with_words(type, [&]<class T>(T) { return decode_logic<T>(form, type.words()); });
        if (found.arithmetic.run) return found;
    }
    if (type.is_floating()) return {};
    if (type.is_untyped()) {
        if (form.is("shl")) return decode_shift_left(form, type);
        const Decoded word = type.bits == 32 ? decode_word(form) : Decoded{};
        if (word.arithmetic.run) return word;
    }
    return with_integer(type, [&]<class T>(T) { return decode_field<T>(form, type); });
}

}  // namespace warplab::emulator::arithmetic
