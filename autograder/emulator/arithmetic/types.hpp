// PTX's types, and the C++ types that stand for them.
#pragma once

#include <cstdint>
#include <type_traits>

namespace warplab::emulator::arithmetic {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using s8 = std::int8_t;
using s16 = std::int16_t;
using s32 = std::int32_t;
using s64 = std::int64_t;

/// A 64-bit integer as registers hold it. Work on the halves vectorises far better than work on the whole.
template <class High = u32>
struct Halves {
    u32 low;
    High high;

    // These avoid && and ||, which would be branches.
    friend bool operator==(Halves a, Halves b) {
        return ((a.low ^ b.low) | static_cast<u32>(a.high ^ b.high)) == 0;
    }
    friend bool operator<(Halves a, Halves b) {
        return (u32{a.high < b.high} | (u32{a.high == b.high} & u32{a.low < b.low})) != 0;
    }
    friend bool operator>(Halves a, Halves b) { return b < a; }
    friend bool operator<=(Halves a, Halves b) { return !(b < a); }
    friend bool operator>=(Halves a, Halves b) { return !(a < b); }
    friend Halves operator+(Halves a, Halves b) {
        return {a.low + b.low, a.high + b.high + (a.low + b.low < a.low)};
    }
    friend Halves operator-(Halves a, Halves b) { return {a.low - b.low, a.high - b.high - (a.low < b.low)}; }
    friend Halves operator&(Halves a, Halves b) { return {a.low & b.low, a.high & b.high}; }
    friend Halves operator|(Halves a, Halves b) { return {a.low | b.low, a.high | b.high}; }
    friend Halves operator^(Halves a, Halves b) { return {a.low ^ b.low, a.high ^ b.high}; }
    Halves operator~() const { return {~low, ~high}; }
};

/// The form in which T is best compared.
template <class T>
using Comparable = std::conditional_t<std::is_same_v<T, u64>, Halves<u32>,
                                      std::conditional_t<std::is_same_v<T, s64>, Halves<s32>, T>>;

struct Type {
    enum class Kind { none, predicate, untyped, unsigned_integer, signed_integer, floating };

    Kind kind = Kind::none;
    unsigned bits = 0;

    [[nodiscard]] bool is_signed() const { return kind == Kind::signed_integer; }
    [[nodiscard]] bool is_integer() const { return is_signed() || kind == Kind::unsigned_integer; }
    [[nodiscard]] bool is_floating() const { return kind == Kind::floating; }
    [[nodiscard]] bool is_untyped() const { return kind == Kind::untyped; }
    [[nodiscard]] bool is_predicate() const { return kind == Kind::predicate; }
    [[nodiscard]] bool is_f32() const { return is_floating() && bits == 32; }

    /// A GPU's registers have 32 bits, so most work on a wider integer is done twice.
    [[nodiscard]] unsigned words() const { return bits == 64 ? 2 : 1; }
};

template <class T>
constexpr unsigned width = 8 * sizeof(T);

/// Calls `visit` with a zero of the C++ type for `type`, which has 16, 32 or 64 bits. Untyped bits are
/// unsigned.
template <class Visit>
auto with_integer(Type type, const Visit& visit) {
    if (type.bits == 16) return type.is_signed() ? visit(s16{}) : visit(u16{});
    if (type.bits == 32) return type.is_signed() ? visit(s32{}) : visit(u32{});
    return type.is_signed() ? visit(s64{}) : visit(u64{});
}

/// Likewise, with bytes too, which only conversions take.
template <class Visit>
auto with_any_integer(Type type, const Visit& visit) {
    if (type.bits == 8) return type.is_signed() ? visit(s8{}) : visit(u8{});
    return with_integer(type, visit);
}

/// For work whose low bits depend neither on the sign nor on higher bits.
template <class Visit>
auto with_words(Type type, const Visit& visit) {
    return type.bits == 64 ? visit(Halves<>{}) : visit(u32{});
}

template <class Visit>
auto with_floating(Type type, const Visit& visit) {
    return type.bits == 32 ? visit(float{}) : visit(double{});
}

}  // namespace warplab::emulator::arithmetic
