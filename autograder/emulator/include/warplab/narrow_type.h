// A 16-bit type and its pair, with all their functions. It is read once for each format, which these macros
// describe: WARPLAB_ONE and WARPLAB_TWO are the types, WARPLAB_NAME is their word in the functions' names,
// and WARPLAB_FORMAT that in PTX.
#include <cuda_runtime.h>
#include <warplab/narrow_float.h>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and operators.
#define WARPLAB_PASTE(a, b, c) a##b##c
#define WARPLAB_JOIN(a, b, c) WARPLAB_PASTE(a, b, c)
#define WARPLAB_NAMED(before, after) WARPLAB_JOIN(before, WARPLAB_NAME, after)
#define WARPLAB_QUOTE(word) #word
#define WARPLAB_TEXT(word) WARPLAB_QUOTE(word)
#define WARPLAB_PTX WARPLAB_TEXT(WARPLAB_FORMAT)

// These set the variable `to`: by an instruction on the device, and in software on the host.
#ifdef __CUDA_ARCH__
#define WARPLAB_NARROW(to, value, round, ptx_round)                                           \
    if constexpr (std::is_same_v<decltype(value), float>)                                     \
        asm("cvt." #ptx_round "." WARPLAB_PTX ".f32 %0, %1;" : "=h"(to) : "f"(float(value))); \
    else                                                                                      \
        asm("cvt." #ptx_round "." WARPLAB_PTX ".f64 %0, %1;" : "=h"(to) : "d"(double(value)))
#define WARPLAB_WIDEN(to, bits) asm("cvt.f32." WARPLAB_PTX " %0, %1;" : "=f"(to) : "h"(bits))
#define WARPLAB_COMPUTE(to, instruction, kind, on_host, operands, ...) \
    asm(instruction " %0, " operands ";" : "=" kind(to) : __VA_ARGS__)
#else
#define WARPLAB_NARROW(to, value, round, ptx_round) \
    to = __warplab::narrow(__warplab::WARPLAB_FORMAT, value, __warplab::Round::round)
#define WARPLAB_WIDEN(to, bits) to = static_cast<float>(__warplab::widen(__warplab::WARPLAB_FORMAT, bits))
#define WARPLAB_COMPUTE(to, instruction, kind, on_host, operands, ...) to = on_host
#endif

struct WARPLAB_JOIN(WARPLAB_ONE, _raw, ) {
    unsigned short x;
};

struct WARPLAB_ONE {
    unsigned short __x;

    WARPLAB_ONE() = default;
    WARPLAB_HOST_DEVICE constexpr WARPLAB_ONE(WARPLAB_JOIN(WARPLAB_ONE, _raw, ) raw) : __x(raw.x) {}
    template <class T, class = std::enable_if_t<std::is_arithmetic_v<T>>>
    WARPLAB_HOST_DEVICE WARPLAB_ONE(T value) {
        WARPLAB_NARROW(__x, value, rn, rn);
    }
    template <class Other, class = decltype(Other::__x), class = void>
    WARPLAB_HOST_DEVICE explicit WARPLAB_ONE(Other value) : WARPLAB_ONE(static_cast<float>(value)) {}
    WARPLAB_HOST_DEVICE operator float() const {
        float value;
        WARPLAB_WIDEN(value, __x);
        return value;
    }
    WARPLAB_HOST_DEVICE operator WARPLAB_JOIN(WARPLAB_ONE, _raw, )() const { return {__x}; }
};

struct __align__(4) WARPLAB_TWO {
    WARPLAB_ONE x, y;

    WARPLAB_TWO() = default;
    WARPLAB_HOST_DEVICE constexpr WARPLAB_TWO(WARPLAB_ONE low, WARPLAB_ONE high) : x(low), y(high) {}
};

#define WARPLAB_WORD(pair) __builtin_bit_cast(unsigned, pair)

    // Conversions

#define WARPLAB_WHOLE(name, T, round, ptx_round)                                    \
    WARPLAB_HOST_DEVICE WARPLAB_ONE WARPLAB_NAMED(__##name##2, _##round)(T value) { \
        WARPLAB_ONE result;                                                         \
        WARPLAB_NARROW(result.__x, value, round, ptx_round);                        \
        return result;                                                              \
    }

#define WARPLAB_ROUNDED(round, ptx_round)                   \
    WARPLAB_WHOLE(float, float, round, ptx_round)           \
    WARPLAB_WHOLE(int, int, round, ptx_round)               \
    WARPLAB_WHOLE(uint, unsigned, round, ptx_round)         \
    WARPLAB_WHOLE(short, short, round, ptx_round)           \
    WARPLAB_WHOLE(ushort, unsigned short, round, ptx_round) \
    WARPLAB_WHOLE(ll, long long, round, ptx_round)          \
    WARPLAB_WHOLE(ull, unsigned long long, round, ptx_round)

WARPLAB_ROUNDED(rn, rn)
WARPLAB_ROUNDED(rz, rz)
WARPLAB_ROUNDED(rd, rm)
WARPLAB_ROUNDED(ru, rp)

WARPLAB_HOST_DEVICE WARPLAB_ONE WARPLAB_NAMED(__float2, )(float value) {
    return value;
}
WARPLAB_HOST_DEVICE WARPLAB_ONE WARPLAB_NAMED(__double2, )(double value) {
    return value;
}
WARPLAB_HOST_DEVICE float WARPLAB_NAMED(__, 2float)(WARPLAB_ONE value) {
    return value;
}
WARPLAB_HOST_DEVICE short WARPLAB_NAMED(__, _as_short)(WARPLAB_ONE value) {
    return static_cast<short>(value.__x);
}
WARPLAB_HOST_DEVICE unsigned short WARPLAB_NAMED(__, _as_ushort)(WARPLAB_ONE value) {
    return value.__x;
}
WARPLAB_HOST_DEVICE WARPLAB_ONE WARPLAB_NAMED(__short_as_, )(short bits) {
    return __builtin_bit_cast(WARPLAB_ONE, bits);
}
WARPLAB_HOST_DEVICE WARPLAB_ONE WARPLAB_NAMED(__ushort_as_, )(unsigned short bits) {
    return __builtin_bit_cast(WARPLAB_ONE, bits);
}

WARPLAB_HOST_DEVICE WARPLAB_TWO WARPLAB_NAMED(make_, 2)(WARPLAB_ONE low, WARPLAB_ONE high) {
    return {low, high};
}
WARPLAB_HOST_DEVICE WARPLAB_TWO WARPLAB_NAMED(__halves2, 2)(WARPLAB_ONE low, WARPLAB_ONE high) {
    return {low, high};
}
WARPLAB_HOST_DEVICE WARPLAB_TWO WARPLAB_NAMED(WARPLAB_NAMED(__, 2), 2)(WARPLAB_ONE both) {
    return {both, both};
}
WARPLAB_HOST_DEVICE WARPLAB_TWO WARPLAB_NAMED(__float2, 2_rn)(float both) {
    return {both, both};
}
WARPLAB_HOST_DEVICE WARPLAB_TWO WARPLAB_NAMED(__floats2, 2_rn)(float low, float high) {
    return {low, high};
}
WARPLAB_HOST_DEVICE WARPLAB_TWO WARPLAB_NAMED(__float22, 2_rn)(float2 pair) {
    return {pair.x, pair.y};
}
WARPLAB_HOST_DEVICE float2 WARPLAB_NAMED(__, 22float2)(WARPLAB_TWO pair) {
    return {pair.x, pair.y};
}
WARPLAB_HOST_DEVICE float __low2float(WARPLAB_TWO pair) {
    return pair.x;
}
WARPLAB_HOST_DEVICE float __high2float(WARPLAB_TWO pair) {
    return pair.y;
}
WARPLAB_HOST_DEVICE WARPLAB_ONE WARPLAB_NAMED(__low2, )(WARPLAB_TWO pair) {
    return pair.x;
}
WARPLAB_HOST_DEVICE WARPLAB_ONE WARPLAB_NAMED(__high2, )(WARPLAB_TWO pair) {
    return pair.y;
}
WARPLAB_HOST_DEVICE WARPLAB_TWO WARPLAB_NAMED(__low2, 2)(WARPLAB_TWO pair) {
    return {pair.x, pair.x};
}
WARPLAB_HOST_DEVICE WARPLAB_TWO WARPLAB_NAMED(__high2, 2)(WARPLAB_TWO pair) {
    return {pair.y, pair.y};
}
WARPLAB_HOST_DEVICE WARPLAB_TWO WARPLAB_NAMED(__lows2, 2)(WARPLAB_TWO a, WARPLAB_TWO b) {
    return {a.x, b.x};
}
WARPLAB_HOST_DEVICE WARPLAB_TWO WARPLAB_NAMED(__highs2, 2)(WARPLAB_TWO a, WARPLAB_TWO b) {
    return {a.y, b.y};
}
WARPLAB_HOST_DEVICE WARPLAB_TWO __lowhigh2highlow(WARPLAB_TWO pair) {
    return {pair.y, pair.x};
}

// Arithmetic

#define WARPLAB_OPERATOR(T, sign, function)                       \
    WARPLAB_HOST_DEVICE T operator sign(const T& a, const T& b) { \
        return function(a, b);                                    \
    }                                                             \
    WARPLAB_HOST_DEVICE T& operator sign##=(T& a, const T& b) {   \
        return a = function(a, b);                                \
    }

#define WARPLAB_ARITHMETIC(name, sign)                                                                      \
    WARPLAB_HOST_DEVICE WARPLAB_ONE __h##name(WARPLAB_ONE a, WARPLAB_ONE b) {                               \
        WARPLAB_COMPUTE(a.__x, #name "." WARPLAB_PTX, "h", WARPLAB_ONE(double(float(a)) sign float(b)).__x, \
                        "%1, %2", "h"(a.__x), "h"(b.__x));                                                  \
        return a;                                                                                           \
    }                                                                                                       \
    WARPLAB_HOST_DEVICE WARPLAB_TWO __h##name##2(WARPLAB_TWO a, WARPLAB_TWO b) {                            \
        unsigned word;                                                                                      \
        WARPLAB_COMPUTE(word, #name "." WARPLAB_PTX "x2", "r",                                              \
                        WARPLAB_WORD(WARPLAB_TWO(__h##name(a.x, b.x), __h##name(a.y, b.y))), "%1, %2",      \
                        "r"(WARPLAB_WORD(a)), "r"(WARPLAB_WORD(b)));                                        \
        return __builtin_bit_cast(WARPLAB_TWO, word);                                                       \
    }                                                                                                       \
    WARPLAB_HOST_DEVICE WARPLAB_ONE __h##name##_rn(WARPLAB_ONE a, WARPLAB_ONE b) {                          \
        return __h##name(a, b);                                                                             \
    }                                                                                                       \
    WARPLAB_HOST_DEVICE WARPLAB_TWO __h##name##2_rn(WARPLAB_TWO a, WARPLAB_TWO b) {                         \
        return __h##name##2(a, b);                                                                          \
    }                                                                                                       \
    WARPLAB_HOST_DEVICE WARPLAB_ONE __h##name##_sat(WARPLAB_ONE a, WARPLAB_ONE b) {                         \
        return fminf(fmaxf(__h##name(a, b), 0), 1);                                                         \
    }                                                                                                       \
    WARPLAB_HOST_DEVICE WARPLAB_TWO __h##name##2_sat(WARPLAB_TWO a, WARPLAB_TWO b) {                        \
        return {__h##name##_sat(a.x, b.x), __h##name##_sat(a.y, b.y)};                                      \
    }                                                                                                       \
    WARPLAB_OPERATOR(WARPLAB_ONE, sign, __h##name)                                                          \
    WARPLAB_OPERATOR(WARPLAB_TWO, sign, __h##name##2)

WARPLAB_ARITHMETIC(add, +)
WARPLAB_ARITHMETIC(sub, -)
WARPLAB_ARITHMETIC(mul, *)

#define WARPLAB_IN_FLOAT(one, two, expression)                                   \
    WARPLAB_HOST_DEVICE WARPLAB_ONE one(WARPLAB_ONE first, WARPLAB_ONE second) { \
        const float a = first;                                                   \
        const float b = second;                                                  \
        return expression;                                                       \
    }                                                                            \
    WARPLAB_HOST_DEVICE WARPLAB_TWO two(WARPLAB_TWO a, WARPLAB_TWO b) {          \
        return {one(a.x, b.x), one(a.y, b.y)};                                   \
    }

WARPLAB_IN_FLOAT(__hdiv, __h2div, a / b)
WARPLAB_IN_FLOAT(__hmax, __hmax2, fmaxf(a, b))
WARPLAB_IN_FLOAT(__hmin, __hmin2, fminf(a, b))
WARPLAB_IN_FLOAT(__hmax_nan, __hmax2_nan, a != a || b != b ? a + b : fmaxf(a, b))
WARPLAB_IN_FLOAT(__hmin_nan, __hmin2_nan, a != a || b != b ? a + b : fminf(a, b))
WARPLAB_OPERATOR(WARPLAB_ONE, /, __hdiv)
WARPLAB_OPERATOR(WARPLAB_TWO, /, __h2div)

#define WARPLAB_EACH(one, two, expression)               \
    WARPLAB_HOST_DEVICE WARPLAB_ONE one(WARPLAB_ONE a) { \
        return expression;                               \
    }                                                    \
    WARPLAB_HOST_DEVICE WARPLAB_TWO two(WARPLAB_TWO a) { \
        return {one(a.x), one(a.y)};                     \
    }

WARPLAB_EACH(__hneg, __hneg2, -float(a))
WARPLAB_EACH(__habs, __habs2, fabsf(a))
WARPLAB_EACH(operator-, operator-, -float(a))
WARPLAB_EACH(operator+, operator+, a)

WARPLAB_HOST_DEVICE WARPLAB_ONE& operator++(WARPLAB_ONE& a) {
    return a += 1;
}
WARPLAB_HOST_DEVICE WARPLAB_ONE& operator--(WARPLAB_ONE& a) {
    return a -= 1;
}

// Comparisons. Those whose names end in u are also true of a NaN.

#define WARPLAB_COMPARISON(name, expression)                                     \
    WARPLAB_HOST_DEVICE bool __h##name(WARPLAB_ONE first, WARPLAB_ONE second) {  \
        const float a = first;                                                   \
        const float b = second;                                                  \
        return expression;                                                       \
    }                                                                            \
    WARPLAB_HOST_DEVICE WARPLAB_TWO __h##name##2(WARPLAB_TWO a, WARPLAB_TWO b) { \
        return {float(__h##name(a.x, b.x)), float(__h##name(a.y, b.y))};         \
    }                                                                            \
    WARPLAB_HOST_DEVICE bool __hb##name##2(WARPLAB_TWO a, WARPLAB_TWO b) {       \
        return __h##name(a.x, b.x) && __h##name(a.y, b.y);                       \
    }

#define WARPLAB_RELATION(name, sign, ordered, chosen)                                    \
    WARPLAB_COMPARISON(name, ordered)                                                    \
    WARPLAB_COMPARISON(name##u, a != a || b != b || (ordered))                           \
    WARPLAB_HOST_DEVICE bool operator sign(const WARPLAB_ONE& a, const WARPLAB_ONE& b) { \
        return __h##chosen(a, b);                                                        \
    }                                                                                    \
    WARPLAB_HOST_DEVICE bool operator sign(const WARPLAB_TWO& a, const WARPLAB_TWO& b) { \
        return __hb##chosen##2(a, b);                                                    \
    }

WARPLAB_RELATION(eq, ==, a == b, eq)
WARPLAB_RELATION(ne, !=, a<b || a> b, neu)
WARPLAB_RELATION(lt, <, a < b, lt)
WARPLAB_RELATION(le, <=, a <= b, le)
WARPLAB_RELATION(gt, >, a > b, gt)
WARPLAB_RELATION(ge, >=, a >= b, ge)

WARPLAB_HOST_DEVICE bool __hisnan(WARPLAB_ONE a) {
    return __builtin_isnan(float(a));
}
WARPLAB_HOST_DEVICE int __hisinf(WARPLAB_ONE a) {
    return __builtin_isinf(float(a)) ? (float(a) > 0 ? 1 : -1) : 0;
}

#ifdef __CUDA__

#define WARPLAB_TO_WHOLE(round)                                               \
    WARPLAB_DEVICE int WARPLAB_NAMED(__, 2int_##round)(WARPLAB_ONE a) {       \
        return __float2int_##round(a);                                        \
    }                                                                         \
    WARPLAB_DEVICE unsigned WARPLAB_NAMED(__, 2uint_##round)(WARPLAB_ONE a) { \
        return __float2uint_##round(a);                                       \
    }                                                                         \
    WARPLAB_DEVICE long long WARPLAB_NAMED(__, 2ll_##round)(WARPLAB_ONE a) {  \
        return __float2ll_##round(a);                                         \
    }

WARPLAB_TO_WHOLE(rn)
WARPLAB_TO_WHOLE(rz)
WARPLAB_TO_WHOLE(rd)
WARPLAB_TO_WHOLE(ru)

#define WARPLAB_FUSED(suffix, modifier)                                                       \
    WARPLAB_DEVICE WARPLAB_ONE __hfma##suffix(WARPLAB_ONE a, WARPLAB_ONE b, WARPLAB_ONE c) {  \
        asm("fma.rn." modifier WARPLAB_PTX " %0, %1, %2, %3;"                                 \
            : "=h"(c.__x)                                                                     \
            : "h"(a.__x), "h"(b.__x), "h"(c.__x));                                            \
        return c;                                                                             \
    }                                                                                         \
    WARPLAB_DEVICE WARPLAB_TWO __hfma2##suffix(WARPLAB_TWO a, WARPLAB_TWO b, WARPLAB_TWO c) { \
        unsigned word;                                                                        \
        asm("fma.rn." modifier WARPLAB_PTX "x2 %0, %1, %2, %3;"                               \
            : "=r"(word)                                                                      \
            : "r"(WARPLAB_WORD(a)), "r"(WARPLAB_WORD(b)), "r"(WARPLAB_WORD(c)));              \
        return __builtin_bit_cast(WARPLAB_TWO, word);                                         \
    }

WARPLAB_FUSED(, "")
WARPLAB_FUSED(_sat, "sat.")
WARPLAB_FUSED(_relu, "relu.")

#define WARPLAB_FUNCTION(name, expression)               \
    WARPLAB_DEVICE WARPLAB_ONE h##name(WARPLAB_ONE a) {  \
        return expression;                               \
    }                                                    \
    WARPLAB_DEVICE WARPLAB_TWO h2##name(WARPLAB_TWO a) { \
        return {h##name(a.x), h##name(a.y)};             \
    }

WARPLAB_FUNCTION(sqrt, sqrtf(a))
WARPLAB_FUNCTION(rsqrt, rsqrtf(a))
WARPLAB_FUNCTION(rcp, 1 / float(a))
WARPLAB_FUNCTION(exp, expf(a))
WARPLAB_FUNCTION(exp2, exp2f(a))
WARPLAB_FUNCTION(exp10, exp10f(a))
WARPLAB_FUNCTION(log, logf(a))
WARPLAB_FUNCTION(log2, log2f(a))
WARPLAB_FUNCTION(log10, log10f(a))
WARPLAB_FUNCTION(sin, sinf(a))
WARPLAB_FUNCTION(cos, cosf(a))
WARPLAB_FUNCTION(tanh, tanhf(a))
WARPLAB_FUNCTION(ceil, ceilf(a))
WARPLAB_FUNCTION(floor, floorf(a))
WARPLAB_FUNCTION(rint, rintf(a))
WARPLAB_FUNCTION(trunc, truncf(a))

#define WARPLAB_EXCHANGE(name, Lane, T, Bits)                                                \
    WARPLAB_DEVICE T name(unsigned mask, T value, Lane lane, int width = 32) {               \
        return __builtin_bit_cast(                                                           \
            T, static_cast<Bits>(name(mask, __builtin_bit_cast(Bits, value), lane, width))); \
    }

#define WARPLAB_AS_BITS(T, Bits, type, kind)                                      \
    WARPLAB_EXCHANGE(__shfl_sync, int, T, Bits)                                   \
    WARPLAB_EXCHANGE(__shfl_up_sync, unsigned, T, Bits)                           \
    WARPLAB_EXCHANGE(__shfl_down_sync, unsigned, T, Bits)                         \
    WARPLAB_EXCHANGE(__shfl_xor_sync, int, T, Bits)                               \
    WARPLAB_DEVICE T __ldg(const T* from) {                                       \
        return __builtin_bit_cast(T, __ldg(reinterpret_cast<const Bits*>(from))); \
    }                                                                             \
    WARPLAB_DEVICE T atomicAdd(T* address, T value) {                             \
        Bits old;                                                                 \
        asm volatile("atom.add.noftz." type " %0, [%1], %2;"                      \
                     : "=" kind(old)                                              \
                     : "l"(address), kind(__builtin_bit_cast(Bits, value))        \
                     : "memory");                                                 \
        return __builtin_bit_cast(T, old);                                        \
    }

WARPLAB_AS_BITS(WARPLAB_ONE, unsigned short, WARPLAB_PTX, "h")
WARPLAB_AS_BITS(WARPLAB_TWO, unsigned, WARPLAB_PTX "x2", "r")

#endif

// NOLINTEND(bugprone-macro-parentheses)

// The other macros are the same for both formats.
#undef WARPLAB_ONE
#undef WARPLAB_TWO
#undef WARPLAB_NAME
#undef WARPLAB_FORMAT
