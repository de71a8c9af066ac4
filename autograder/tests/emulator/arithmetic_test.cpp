#include "arithmetic/arithmetic.hpp"

#include <cfenv>
#include <climits>
#include <cmath>
#include <limits>
#include <numbers>

#include "catch.hpp"

using namespace warplab::emulator;

namespace {

using u32 = std::uint32_t;
using u64 = std::uint64_t;

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr float subnormal = 0x1p-140F;
constexpr u32 canonical_nan = 0x7FFFFFFF;
constexpr u64 top_bit = u64{1} << 63;

/// A value as a register may hold it: with rubbish above it if it is narrow.
struct Value {
    template <class T>
    Value(T value) {
        if constexpr (sizeof(T) == 4) {
            bits = std::bit_cast<u32>(value);
            mask = UINT32_MAX;
        } else if constexpr (sizeof(T) == 8) {
            bits = std::bit_cast<u64>(value);
        } else {
            bits = static_cast<u64>(value);
            if constexpr (sizeof(T) == 2) mask = UINT16_MAX;
        }
        bits = (bits & mask) | (0xA5A5A5A5A5A5A5A5 & ~mask);
    }

    u64 bits = 0;
    u64 mask = UINT64_MAX;
};

std::optional<Arithmetic> decode(const std::string& text, bool wide_destination = false) {
    return decode_arithmetic(parse_ptx(".entry k() {" + text + ";}").functions.at(0).body.at(0),
                             wide_destination);
}

/// Runs it in place on a whole warp and on one lane, and checks that both agree. The last source is written
/// as `immediate`, if there is one.
u64 run(const std::string& mnemonic, const std::vector<Value>& values, bool wide_destination = false,
        const std::string& immediate = "s") {
    std::string text = mnemonic + " d";
    std::array<Lanes, 4> registers{};
    Command command;
    for (std::size_t i = 0; i < values.size(); ++i) {
        text += i + 1 < values.size() ? ", s" : ", " + immediate;
        registers.at(i).fill(values[i].bits);
        command.sources.at(i).offset = static_cast<u32>(i * sizeof(Lanes));
    }
    const auto instruction = decode(text, wide_destination);
    if (!instruction) FAIL(text << " is unknown");
    command.options = instruction->options;
    const bool is_predicate =
        mnemonic.starts_with("setp") || mnemonic.starts_with("testp") || mnemonic.ends_with(".pred");
    const auto in_place = [&](Mask active, unsigned lane) {
        std::array<Lanes, 4> copy = registers;
        Registers file{{copy.data(), copy.data()}};
        instruction->run(command, file, active);
        return is_predicate ? copy[0].truths >> lane & 1U : copy[0][lane];
    };
    const u64 result = in_place(all_lanes, 31);
    if (in_place(lane_bit(5), 5) != result || in_place(lane_bit(5), 6) != in_place(0, 6))
        FAIL(text << " differs when one lane is active");
    return result;
}

double run_f32(const std::string& mnemonic, const std::vector<Value>& values) {
    return std::bit_cast<float>(static_cast<u32>(run(mnemonic, values)));
}

struct Example {
    std::string mnemonic;
    std::vector<Value> sources;
    Value result;
};

void check(const std::vector<Example>& examples) {
    for (const auto& [mnemonic, sources, result] : examples) {
        INFO(mnemonic + " of " + std::to_string(sources[0].bits & sources[0].mask));
        CHECK((run(mnemonic, sources, result.mask == UINT64_MAX && mnemonic.starts_with("cvt")) &
               result.mask) == (result.bits & result.mask));
    }
}

template <class Error>
double worst(double from, double to, const Error& error) {
    constexpr int steps = 2003;
    double result = 0;
    for (int i = 0; i <= steps; ++i) {
        const double here = std::abs(error(static_cast<float>(from + (to - from) * i / steps)));
        if (std::isnan(here) || here > result) result = here;
    }
    return result;
}

}  // namespace

TEST_CASE("integers wrap round or saturate, and never trap") {
    check({
        {"add.s32", {INT_MAX, 1}, INT_MIN},
        {"add.sat.s32", {INT_MAX, 1}, INT_MAX},
        {"sub.sat.s32", {INT_MIN, 1}, INT_MIN},
        {"sub.s64", {0L, 1L}, -1L},
        {"neg.s32", {INT_MIN}, INT_MIN},
        {"abs.s32", {-7}, 7},
        {"abs.s64", {top_bit}, top_bit},
        {"mul.lo.u16", {short{-1}, short{-1}}, short{1}},
        {"mul.wide.s16", {short{-2}, short{3}}, -6},
        {"mul.wide.s32", {-2, 4}, -8L},
        {"mul.wide.u32", {-1, 2}, 0x1FFFFFFFEL},
        {"mul.hi.s32", {-1, 1}, -1},
        {"mul.hi.u32", {-1, -1}, -2},
        {"mul.hi.s64", {top_bit, 4L}, -2L},
        {"mul.hi.u64", {top_bit, 4L}, 2L},
        {"mad.lo.s32", {-3, 4, 5}, -7},
        {"mad.wide.s32", {-3, 4, 1L << 40}, (1L << 40) - 12},
        {"mad.hi.sat.s32", {INT_MAX, INT_MAX, INT_MAX}, INT_MAX},
        {"mul24.lo.s32", {0x01FFFFFF, 5}, -5},
        {"mul24.hi.u32", {0x800000, 0x100}, 0x8000},
        {"mad24.lo.u32", {0x01000002, 5, 1}, 11},
        {"sad.s32", {-3, 4, 10}, 17},
        {"div.s32", {-7, 2}, -3},
        {"rem.s32", {-7, 2}, -1},
        {"div.u32", {7, -1}, 0},
        {"div.s32", {7, 0}, -1},
        {"rem.u64", {7L, 0L}, -1L},
        {"div.s32", {INT_MIN, -1}, INT_MIN},
        {"div.s64", {top_bit, -1L}, top_bit},
        {"rem.s64", {top_bit, -1L}, 0L},
        {"min.s32", {-1, 1}, -1},
        {"max.u32", {-1, 1}, -1},
        {"dp4a.s32.u32", {0x010203FF, 0x010101FF, 100}, 100 + 6 - 255},
        {"dp2a.hi.s32.s32", {0xFFFF0002, 0x03040000, 0}, 5},
    });
}

TEST_CASE("shifts clamp, and fields stop at the top bit") {
    check({
        {"shl.b32", {1, 32}, 0},
        {"shl.b64", {1L, 63}, top_bit},
        {"shl.b64", {1L, 64}, 0L},
        {"shr.u32", {-1, 32}, 0},
        {"shr.b32", {-1, 31}, 1},
        {"shr.s32", {INT_MIN, 99}, -1},
        {"shr.s16", {short{-4}, 1}, short{-2}},
        {"shf.l.wrap.b32", {0x80000000, 1, 33}, 3},
        {"shf.l.clamp.b32", {7, 9, 33}, 7},
        {"shf.r.clamp.b32", {7, 9, 33}, 9},
        {"popc.b32", {-1}, 32},
        {"clz.b32", {0}, 32},
        {"clz.b64", {1L}, 63},
        {"brev.b32", {6}, 0x60000000},
        {"bfind.u32", {0}, -1},
        {"bfind.s32", {-5}, 2},
        {"bfind.shiftamt.u64", {4L}, 61},
        {"bfe.u32", {0xABCD, 4, 8}, 0xBC},
        {"bfe.s32", {0xABCD, 4, 8}, 0xFFFFFFBC},
        {"bfe.s32", {INT_MIN, 28, 8}, -8},
        {"bfe.s32", {-1, 4, 0}, 0},
        {"bfi.b32", {0xFF, 0x1000, 4, 4}, 0x10F0},
        {"bfi.b64", {1L, 5L, 64, 4}, 5L},
        {"prmt.b32", {0x33221100, 0x87665544, 0xF714}, 0xFF871144},
        {"prmt.b32.b4e", {0x33221100, 0x77665544, 1}, 0x66770011},
        {"lop3.b32", {0xF0, 0xCC, 0xAA, 0x1A}, 0x1A},
        {"fns.b32", {0xAAAAAAAA, 3, 2}, 5},
        {"fns.b32", {0xAAAAAAAA, 2, -1}, 1},
        {"fns.b32", {0xAAAAAAAA, 2, 0}, -1},
        {"cnot.b32", {0}, 1},
        {"xor.b32", {6, 3}, 5},
    });
}

TEST_CASE("a predicate is 0 or 1, though its immediate may be -1") {
    check({
        {"mov.pred", {-1L}, true},
        {"not.pred", {true}, false},
        {"xor.pred", {true, -1L}, false},
        {"or.pred", {false, -1L}, true},
        {"and.pred", {-1L, -1L}, true},
        {"selp.b32", {3, 4, -1L}, 3},
        {"selp.f64", {3.0, 4.0, false}, 4.0},
    });
}

TEST_CASE("comparisons know signs and NaN") {
    const std::array<float, 4> others{2, 1, 0, not_a_number};  // 1 is less, equal, greater and unordered.
    const std::map<std::string, std::string> answers{
        {"lt", "1000"},  {"le", "1100"},  {"eq", "0100"},  {"ne", "1010"},  {"ge", "0110"},
        {"gt", "0010"},  {"ltu", "1001"}, {"leu", "1101"}, {"equ", "0101"}, {"neu", "1011"},
        {"geu", "0111"}, {"gtu", "0011"}, {"num", "1110"}, {"nan", "0001"}};
    for (const auto& [name, answer] : answers) {
        for (std::size_t i = 0; i < others.size(); ++i) {
            const bool holds = answer[i] == '1';
            check({{"setp." + name + ".f32", {1.0F, others[i]}, holds},
                   {"setp." + name + ".ftz.f32", {1.0F, others[i]}, holds},
                   {"setp." + name + ".f64", {1.0, double{others[i]}}, holds}});
            if (name.size() == 2 && i < 3)
                check({{"setp." + name + ".s32", {1, static_cast<int>(others[i])}, holds}});
        }
    }
    check({
        {"setp.lt.s16", {short{-1}, short{0}}, true},
        {"setp.lt.u64", {-1L, 0L}, false},
        {"setp.hs.u32", {-1, 0}, true},
        {"setp.eq.b32", {-1, -1L}, true},
        {"setp.eq.ftz.f32", {subnormal, 0.0F}, true},
        {"setp.lt.and.s32", {0, 1, false}, false},
        {"setp.gt.or.s32", {0, 1, true}, true},
        {"setp.lt.xor.s32", {0, 1, true}, false},
        {"set.lt.u32.f32", {0.0F, 1.0F}, -1},
        {"set.lt.f32.s32", {0, 1}, 1.0F},
        {"slct.b32.f32", {3, 4, -0.0F}, 3},
        {"slct.b32.f32", {3, 4, not_a_number}, 4},
        {"slct.b32.s32", {3, 4, -1}, 4},
        {"testp.normal.f32", {0.0F}, true},
        {"testp.subnormal.f32", {subnormal}, true},
        {"testp.finite.f64", {double{infinity}}, false},
    });
}

TEST_CASE("floating-point instructions obey their modifiers") {
    check({
        {"add.f32", {1.0F, 0x1p-30F}, 1.0F},
        {"add.rp.f32", {1.0F, 0x1p-30F}, 1 + 0x1p-23F},
        {"sub.rz.f32", {1.0F, 0x1p-30F}, 1 - 0x1p-24F},
        {"sub.rm.f64", {1.0, 1.0}, -0.0},
        {"mul.rz.f32", {3e38F, 2.0F}, std::numeric_limits<float>::max()},
        {"fma.rn.f32", {1 + 0x1p-23F, 1 - 0x1p-23F, -1.0F}, -0x1p-46F},
        {"fma.rp.f64", {1.0, 1.0, 0x1p-80}, 1 + 0x1p-52},
        {"div.rm.f32", {1.0F, 3.0F}, 0x3EAAAAAA},
        {"rcp.rn.f32", {3.0F}, 0x3EAAAAAB},
        {"sqrt.rp.f32", {2.0F}, 0x3FB504F4},
        {"mul.f32", {subnormal, 2.0F}, 2 * subnormal},
        {"mul.ftz.f32", {-subnormal, 1e30F}, -0.0F},
        {"mul.ftz.f32", {0x1p-70F, 0x1p-70F}, 0.0F},
        {"add.sat.f32", {1.0F, 1.0F}, 1.0F},
        {"add.sat.f32", {not_a_number, 1.0F}, 0.0F},
        {"sub.f32", {infinity, infinity}, canonical_nan},
        {"sqrt.rn.f32", {-1.0F}, canonical_nan},
        {"mov.f32", {0x7FC00001}, 0x7FC00001},
        {"min.f32", {not_a_number, 2.0F}, 2.0F},
        {"max.f64", {2.0, double{not_a_number}}, 2.0},
        {"max.f32", {not_a_number, not_a_number}, canonical_nan},
        {"max.NaN.f32", {not_a_number, 2.0F}, canonical_nan},
        {"min.f32", {0.0F, -0.0F}, -0.0F},
        {"max.f32", {-0.0F, 0.0F}, 0.0F},
        {"copysign.f32", {-1.0F, 2.0F}, -2.0F},
        {"neg.f32", {0.0F}, -0.0F},
    });
    CHECK(std::fegetround() == FE_TONEAREST);
}

TEST_CASE("conversions extend, round and saturate") {
    check({
        {"cvt.s64.s32", {-2}, -2L},
        {"cvt.u64.u32", {-2}, 0xFFFFFFFEL},
        {"cvt.u64.s32", {-2}, -2L},
        {"cvt.u16.s8", {0x80}, 0xFF80},
        {"cvt.s32.s8", {0x180}, -128},
        {"cvt.s8.s32", {0x180}, -128},
        {"cvt.u8.u32", {0x180}, 128},
        {"cvt.sat.u8.s32", {-5}, 0},
        {"cvt.sat.s32.u64", {-1L}, INT_MAX},
        {"cvt.rzi.s32.f32", {-2.9F}, -2},
        {"cvt.rni.s32.f32", {2.5F}, 2},
        {"cvt.rmi.s32.f64", {-2.1}, -3},
        {"cvt.rpi.s32.f32", {subnormal}, 1},
        {"cvt.rpi.ftz.s32.f32", {subnormal}, 0},
        {"cvt.rzi.s32.f32", {0x1p31F}, INT_MAX},
        {"cvt.rzi.u32.f32", {-1.0F}, 0},
        {"cvt.rzi.u64.f32", {infinity}, -1L},
        {"cvt.rzi.s32.f32", {not_a_number}, 0},
        {"cvt.rzi.s32.f64", {double{not_a_number}}, INT_MIN},
        {"cvt.rzi.u64.f32", {not_a_number}, top_bit},
        {"cvt.rn.f32.u32", {-1}, 0x1p32F},
        {"cvt.rz.f32.u64", {-1L}, 0x1.FFFFFEp63F},
        {"cvt.rm.f32.s32", {-16777217}, -16777218.0F},
        {"cvt.rm.f64.u64", {0L}, 0.0},
        {"cvt.rp.f32.f64", {1 + 0x1p-40}, 1 + 0x1p-23F},
        {"cvt.f64.f32", {subnormal}, double{subnormal}},
        {"cvt.ftz.f64.f32", {subnormal}, 0.0},
        {"cvt.rni.f32.f32", {-0.5F}, -0.0F},
        {"cvt.sat.f32.f32", {-3.0F}, 0.0F},
    });
}

TEST_CASE("approximate instructions have their documented domains") {
    check({
        {"sin.approx.f32", {-0.0F}, -0.0F},
        {"sin.approx.f32", {infinity}, canonical_nan},
        {"cos.approx.f32", {0.0F}, 1.0F},
        {"lg2.approx.f32", {-1.0F}, canonical_nan},
        {"lg2.approx.f32", {subnormal}, -140.0F},
        {"lg2.approx.ftz.f32", {subnormal}, -infinity},
        {"ex2.approx.f32", {-infinity}, 0.0F},
        {"ex2.approx.f32", {128.0F}, infinity},
        {"rsqrt.approx.f32", {-0.0F}, -infinity},
        {"rcp.approx.f32", {4.0F}, 0.25F},
        {"tanh.approx.f32", {-infinity}, -1.0F},
        {"div.approx.f32", {1e38F, 1e38F}, 0.0F},
        {"div.approx.f32", {infinity, 1e38F}, canonical_nan},
        {"div.approx.f32", {1.0F, 0.0F}, infinity},
        {"div.full.f32", {0x1p127F, 0x1p127F}, 1.0F},
        {"rcp.approx.ftz.f64", {3.0}, 0x3FD5555500000000},
    });
}

TEST_CASE("approximate instructions come near their documented error, and stay within it") {
    const auto near = [](double error, double bound) {
        CHECK(error <= bound);
        CHECK(error > bound / 4);
    };
    const auto absolute = [](const char* mnemonic, double (*exact)(double)) {
        return [=](float x) { return run_f32(mnemonic, {x}) - exact(x); };
    };
    const auto relative = [](const char* mnemonic, double (*exact)(double)) {
        return [=](float x) { return run_f32(mnemonic, {x}) / exact(x) - 1; };
    };
    constexpr double pi = std::numbers::pi;
    for (const auto& error : {absolute("sin.approx.f32", ::sin), absolute("cos.approx.f32", ::cos)}) {
        near(worst(-2 * pi, 2 * pi, error), std::exp2(-20.5));
        near(worst(-100 * pi, 100 * pi, error), std::exp2(-14.7));
        CHECK(worst(1e6, 2e6, error) > 0.01);
    }
    near(worst(0.5, 2, absolute("lg2.approx.f32", ::log2)), 0x1p-22);
    near(worst(-20, 20, relative("ex2.approx.f32", ::exp2)), 0x1p-22);
    near(worst(1, 4, relative("sqrt.approx.f32", ::sqrt)), 0x1p-23);
    near(worst(1, 4, relative("rsqrt.approx.f32", [](double x) { return 1 / std::sqrt(x); })),
         std::exp2(-22.9));
    near(worst(0.01, 4, relative("tanh.approx.f32", ::tanh)), 0x1p-11);
    near(worst(1, 2,
               [](float x) {
                   return run_f32("div.approx.f32", {2.0F + x, x}) * x / (2.0F + x) - 1;
               }),
         0x1p-22);
}

TEST_CASE("the maths library is accurate, also where C has no such function") {
    check({
        {"math.sin.f32", {1e6F}, static_cast<float>(std::sin(1e6))},
        {"math.pow.f32", {-2.0F, 3.0F}, -8.0F},
        {"math.log.f32", {-1.0F}, canonical_nan},
        {"math.atan2.f64", {1.0, 0.0}, std::numbers::pi / 2},
        {"math.rcbrt.f64", {-8.0}, -0.5},
        {"math.rhypot.f32", {3.0F, 4.0F}, 0.2F},
        {"math.round.f32", {2.5F}, 3.0F},
        {"math.sinpi.f64", {-1e15}, -0.0},
        {"math.sinpi.f64", {1.5}, -1.0},
        {"math.cospi.f64", {1.5}, 0.0},
        {"math.cospi.f32", {3.0F}, -1.0F},
        {"math.normcdf.f64", {0.0}, 0.5},
        {"math.erfinv.f32", {-1.0F}, -infinity},
        {"math.erfinv.f32", {2.0F}, canonical_nan},
        {"math.nextafter.f32", {1.0F, 2.0F}, 1 + 0x1p-23F},
        {"math.ldexp.f64", {3.0, -1}, 1.5},
        {"math.ilogb.f32", {subnormal}, -140},
        {"math.ilogb.f64", {0.0}, INT_MIN},
    });
    for (const double x : {1e-300, 0.1, 0.5, 0.51, 0.9, 1 - 1e-9, 1 - 0x1p-53}) {
        const auto y = std::bit_cast<double>(run("math.erfinv.f64", {x}));
        CHECK_THAT(std::erf(y), WithinRel(x, 1e-15));
        CHECK_THAT(std::erfc(y), WithinRel(1 - x, 1e-14));
    }
}

TEST_CASE("an instruction with any unknown part is not decoded") {
    for (const char* text :
         {"add.s32 d, a",         "add.s32 d, a, b, c",    "add.cc.s32 d, a, b", "div.f16 d, a, b",
          "add.sat.u32 d, a, b",  "add.rn.rz.f32 d, a, b", "mul.s32 d, a, b",    "mul.wide.s64 d, a, b",
          "div.f32 d, a, b",      "sin.f32 d, a",          "cvt.s32.f32 d, a",   "cvt.rn.e4m3x2.f32 d, a, b",
          "setp.ltu.s32 p, a, b", "setp.lt.s32 p|q, a, b", "and.pred d, !a, b",  "mov.b64 d, {a, b}",
          "math.j0.f32 d, a",     "math.pow.f32 d, a",     "ld.u32 d, [a]",      "ret"}) {
        CAPTURE(text);
        CHECK_FALSE(decode(text));
    }
}

TEST_CASE("costs tell cheap instructions from dear ones") {
    CHECK(decode("mov.u32 d, a").value().cost == 0);
    CHECK(decode("add.s32 d, a, b").value().cost == 1);
    CHECK(decode("add.s64 d, a, b").value().cost == 2);
    CHECK(decode("math.sin.f32 d, a").value().cost > 10 * decode("sin.approx.f32 d, a").value().cost);
}

TEST_CASE("work on the halves of 64-bit values equals work on the whole") {
    const std::vector<u64> values{0,       1,           UINT32_MAX, u64{1} << 32,
                                  top_bit, top_bit - 1, UINT64_MAX, 0x1234'5678'9ABC'DEF0};
    for (const u64 a : values) {
        for (const u64 b : values) {
            CHECK(run("add.s64", {a, b}) == a + b);
            CHECK(run("sub.s64", {a, b}) == a - b);
            CHECK(run("setp.lt.u64", {a, b}) == (a < b ? 1 : 0));
            CHECK(run("setp.ge.s64", {a, b}) == (static_cast<long>(a) >= static_cast<long>(b) ? 1 : 0));
        }
        for (const u32 count : {1U, 2U, 30U, 31U}) {
            const u32 size = 1U << count;
            CHECK(run("shl.b64", {a, count}, true, std::to_string(count)) == a << count);
            CHECK(run("mul.wide.u32", {static_cast<u32>(a), size}, true, std::to_string(size)) ==
                  u64{static_cast<u32>(a)} * size);
            CHECK(run("mul.wide.s32", {static_cast<u32>(a), size}, true, std::to_string(size)) ==
                  static_cast<u64>(long{static_cast<int>(a)} * static_cast<int>(size)));
        }
    }
}
