#include "lesson/judge.hpp"

#include <atomic>
#include <bit>
#include <cmath>
#include <numeric>

#include "catch.hpp"
#include "lesson/poison.hpp"

using namespace warplab;

namespace {

/// A call whose output is right: c[i] = i.
Call right_call(std::size_t size, Place place = Place::device) {
    Call call;
    call.add_input("a", std::vector{NAN});  // Only outputs are searched for garbage.
    call.add_output<float>("c", size, place);
    std::iota(call.output<float>("c").begin(), call.output<float>("c").end(), 0.0F);
    return call;
}

Comparison counting() {
    return {"c", [](std::size_t i) { return Expected{static_cast<double>(i), 0.25}; }};
}

std::optional<Mistake> judge(const Call& call, const Comparison& comparison = counting(),
                             std::uint64_t seed = 1) {
    Random random(seed);
    return judge_outputs([&](const Call& c, Random& r) { return compare(c, comparison, r); }, call, random);
}

Mistake unwritten(std::size_t size, std::size_t first, std::size_t count, Place place = Place::device) {
    Call call = right_call(size, place);
    poison(std::as_writable_bytes(call.output<float>("c").subspan(first, count)));
    return judge(call).value();
}

}  // namespace

TEST_CASE("a right output passes at every size") {
    CHECK_FALSE(judge(right_call(GENERATE(0, 1, 9, 200'000))));
}

TEST_CASE("unwritten elements are described by their pattern") {
    CHECK(unwritten(1, 0, 1).message == "c[0] was never written.");
    CHECK(unwritten(9, 3, 1).message == "One of 9 elements of c, c[3], was never written.");
    CHECK(unwritten(9, 0, 9).message == "All 9 elements of c were never written.");
    CHECK(unwritten(9, 0, 2).message == "The first 2 of 9 elements of c were never written.");
    CHECK(unwritten(1048, 1024, 24).message == "The last 24 of 1,048 elements of c were never written.");
    CHECK(unwritten(200'000, 99'999, 2).message ==
          "2 of 200,000 elements of c, starting at c[99999], were never written.");
    CHECK(unwritten(9, 3, 1).kind == "unwritten");
}

TEST_CASE("advice on unwritten elements follows the pattern and the place") {
    CHECK_THAT(unwritten(1048, 1024, 24).advice, mentions("grid round up"));
    CHECK_THAT(unwritten(9, 0, 9).advice, mentions("kernel launched"));
    CHECK_THAT(unwritten(9, 0, 9, Place::host).advice, mentions("copied back"));
    CHECK_THAT(unwritten(5000, 256, 4744).advice, mentions("blockIdx") && !mentions("round up"));
    CHECK_THAT(unwritten(50'000, 16'384, 33'616).advice,
               mentions("grow with the input") && !mentions("round up"));
    CHECK_THAT(unwritten(100, 25, 75, Place::host).advice, mentions("in bytes"));
    CHECK_THAT(unwritten(100, 99, 1).advice, mentions("off by one"));
    CHECK_THAT(unwritten(100, 25, 75).advice, mentions("which thread"));
}

TEST_CASE("advice on a value that is no number follows its bits") {
    const auto advice_for = [](float value) {
        Call call = right_call(1);
        call.output<float>("c")[0] = value;
        return judge(call).value().advice;
    };
    CHECK_THAT(advice_for(INFINITY), mentions("overflow") && !mentions("garbage"));
    CHECK_THAT(advice_for(NAN), mentions("0 / 0"));
    CHECK_THAT(advice_for(std::bit_cast<float>(static_cast<std::uint32_t>(poison_bits) & ~0xFFU)),
               mentions("in bytes"));
}

TEST_CASE("NaN and infinity fail before the lesson's judge is asked") {
    const auto [value, word] = GENERATE(std::pair(NAN, "is NaN."), std::pair(-INFINITY, "is infinite."));
    Call call = right_call(9);
    call.output<float>("c")[4] = value;
    Random random(1);
    const Judge lenient = [](const Call&, Random&) { return std::nullopt; };
    const Mistake mistake = judge_outputs(lenient, call, random).value();
    CHECK(mistake.kind == "not-a-number");
    CHECK_THAT(mistake.message, mentions("c[4]") && mentions(word));
}

TEST_CASE("NaN fails a comparison on either side, whatever the tolerance") {
    Random random(1);
    Call call = right_call(1);
    CHECK(compare(call, {"c", [](std::size_t) { return Expected{NAN, INFINITY}; }}, random));
    call.output<float>("c")[0] = NAN;
    CHECK(compare(call, {"c", [](std::size_t) { return Expected{0, INFINITY}; }}, random));
}

TEST_CASE("the tolerance holds on both sides, and includes its edge") {
    const float sign = GENERATE(-1.0F, 1.0F);
    Call call = right_call(9);
    call.output<float>("c")[2] = 2 + sign * 0.25F;
    CHECK_FALSE(judge(call));
    call.output<float>("c")[2] = 2 + sign * 0.2501F;
    CHECK(judge(call));
}

TEST_CASE("a mismatch shows input, expected, got, the pattern and the lesson's advice") {
    Call call = right_call(100);
    for (float& value : call.output<float>("c").last(3)) value = 0.5;
    Comparison comparison = counting();
    comparison.inputs = [](std::size_t i) { return "i = " + std::to_string(i); };
    comparison.diagnose = [](const Miss& miss) {
        return std::to_string(miss.wrong) + "/" + std::to_string(miss.checked);
    };
    const Mistake mistake = judge(call, comparison).value();
    CHECK(mistake.message ==
          "input      i = 97\n"
          "expected   c[97] = 97 (within 0.25)\n"
          "got        c[97] = 0.5\n"
          "The last 3 of 100 elements of c are wrong.");
    CHECK(mistake.advice == "3/100");
    CHECK(mistake.kind == "mismatch");
}

TEST_CASE("sampling bounds the oracle's work") {
    std::atomic<int> asked = 0;
    Comparison comparison = counting();
    comparison.samples = 64;
    comparison.expected = [&](std::size_t i) {
        ++asked;
        return counting().expected(i);
    };
    CHECK_FALSE(judge(right_call(10'000), comparison));
    CHECK(asked > 56);
    CHECK(asked <= 64);
}

TEST_CASE("samples always cover both ends, and garbage is sought everywhere") {
    Comparison comparison = counting();
    comparison.samples = 64;
    Call call = right_call(10'000);
    SECTION("ends") {
        call.output<float>("c")[GENERATE(0, 7, 9'992, 9'999)] = -5;
        CHECK_THAT(judge(call, comparison).value().message, mentions("Wrong at 1 of") && mentions("sampled"));
    }
    SECTION("garbage") {
        call.output<float>("c")[4'321] = NAN;
        CHECK(judge(call, comparison).value().kind == "not-a-number");
    }
}

TEST_CASE("the samples between the ends change with the seed") {
    Comparison comparison = counting();
    comparison.samples = 64;
    Call call = right_call(10'000);
    for (float& value : call.output<float>("c").subspan(2'500, 5'000)) value = -5;
    const auto message = [&](std::uint64_t seed) { return judge(call, comparison, seed).value().message; };
    CHECK(message(1) == message(1));
    CHECK(message(1) != message(2));
}
