// The oracle, and the judge on right and wrong answers.
#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <numeric>
#include <vector>

#include "../cases.hpp"
#include "../judge.hpp"
#include "../oracle.hpp"
#include "catch.hpp"
#include "lesson/poison.hpp"
#include "lesson/registry.hpp"

using namespace warplab;
using namespace warplab::vector_lesson;

namespace {

/// What one thread computes from a[i], b[i] and terms.
using Thread = std::function<float(float, float, int)>;

Call computed(Call call, const Thread& thread) {
    const auto a = call.input<float>("a");
    const auto b = call.input<float>("b");
    const int terms = call.scalar<int>("terms");
    std::transform(a.begin(), a.end(), b.begin(), call.output<float>("c").begin(),
                   [&](float left, float right) { return thread(left, right, terms); });
    return call;
}

std::optional<Mistake> mistake_in(const Call& call) {
    Random random(1);
    return judge_outputs(judge, call, random);
}

/// What a student would be told: the mistake in the smallest case that fails.
std::optional<Mistake> first_mistake(const Thread& thread, Random& random) {
    for (const Case& make : small_cases(Place::device)) {
        if (auto mistake = mistake_in(computed(make(random), thread))) return mistake;
    }
    return std::nullopt;
}

float precise_sine(float angle) {
    return std::sin(angle);
}

/// __sinf: the angle becomes turns, rounded towards zero, and the sine has all of its documented error.
float fast_sine(float angle) {
    const double exact_turns = static_cast<double>(angle) * 0.15915494F;
    auto turns = static_cast<float>(exact_turns);
    if (std::abs(turns) > std::abs(exact_turns)) turns = std::nextafter(turns, 0.0F);
    return static_cast<float>(std::sin(2 * std::numbers::pi * turns) + std::exp2(-21.41));
}

float add_sines(float x, int first, int last, float (*sine)(float) = precise_sine) {
    float sum = 0;
    for (int j = first; j <= last; ++j) sum += sine(static_cast<float>(j) + x);
    return sum;
}

float add_cosines(int terms) {
    return add_sines(std::numbers::pi_v<float> / 2, 1, terms);
}

/// The worst order: all the negative terms first, so that the partial sums grow as large as they can.
float add_sorted(float a, float b, int terms) {
    std::vector<float> sines;
    for (int j = 1; j <= terms; ++j) sines.push_back(fast_sine(std::fma(a, b, static_cast<float>(j))));
    std::sort(sines.begin(), sines.end());
    return std::accumulate(sines.begin(), sines.end(), 0.0F);
}

float closed_form(float a, float b, int terms) {
    const float half = static_cast<float>(terms) / 2;
    return fast_sine(half) / fast_sine(0.5F) * fast_sine(a * b + half + 0.5F);
}

float telescoped(float a, float b, int terms) {
    const float x = a * b;
    return (std::cos(x + 0.5F) - std::cos(x + static_cast<float>(terms) + 0.5F)) / (2 * std::sin(0.5F));
}

/// Turns a unit vector by one radian for each term.
float by_rotation(float a, float b, int terms) {
    float sine = std::sin(a * b);
    float cosine = std::cos(a * b);
    float sum = 0;
    for (int j = 1; j <= terms; ++j) {
        const float next = sine * std::cos(1.0F) + cosine * std::sin(1.0F);
        cosine = cosine * std::cos(1.0F) - sine * std::sin(1.0F);
        sine = next;
        sum += sine;
    }
    return sum;
}

std::vector<std::pair<const char*, Thread>> honest_styles() {
    return {
        {"sinf", [](float a, float b, int t) { return add_sines(a * b, 1, t); }},
        {"__sinf", [](float a, float b, int t) { return add_sines(a * b, 1, t, fast_sine); }},
        {"sorted", add_sorted},
        {"closed form", closed_form},
        {"telescoped", telescoped},
        {"rotation", by_rotation},
        {"angle sum",
         [](float a, float b, int t) {
             return add_sines(0, 1, t) * std::cos(a * b) + add_cosines(t) * fast_sine(a * b);
         }},
    };
}

/// Slips of the pen, each with some words of the advice that it must get.
std::vector<std::pair<const char*, Thread>> slips() {
    return {
        {"answer is 0", [](float, float, int) { return 0.0F; }},
        {"0 to terms - 1", [](float a, float b, int t) { return add_sines(a * b, 0, t - 1); }},
        {"extra term", [](float a, float b, int t) { return add_sines(a * b, 0, t); }},
        {"last term is missing", [](float a, float b, int t) { return add_sines(a * b, 1, t - 1); }},
        {"last term alone", [](float a, float b, int t) { return add_sines(a * b, t, t); }},
        {"100 terms", [](float a, float b, int) { return add_sines(a * b, 1, 100); }},
        {"a[i] + b[i]", [](float a, float b, int t) { return add_sines(a + b, 1, t); }},
        {"a[i] * a[i]", [](float a, float, int t) { return add_sines(a * a, 1, t); }},
        {"b[i] * b[i]", [](float, float b, int t) { return add_sines(b * b, 1, t); }},
        {"swapped",
         [](float a, float b, int t) {
             return add_sines(0, 1, t) * std::sin(a * b) + add_cosines(t) * std::cos(a * b);
         }},
        {"integer division",
         [](float a, float b, int t) {
             const int half = t / 2;
             const int middle = (t + 1) / 2;
             return std::sin(static_cast<float>(half)) / std::sin(0.5F) *
                    std::sin(a * b + static_cast<float>(middle));
         }},
    };
}

}  // namespace

TEST_CASE("The oracle agrees with the sum as it is defined") {
    Random random(2);
    for (int terms = 1; terms <= max_terms; ++terms) {
        for (const double x : {0.0, random.uniform(-4, 4), random.uniform(-1e4, 1e4)}) {
            long double sum = 0;
            for (int j = 1; j <= terms; ++j) sum += std::sin(static_cast<long double>(x) + j);
            REQUIRE_THAT(sum_of_sines(1, terms)(x), WithinAbs(static_cast<double>(sum), 1e-11));
        }
    }
}

TEST_CASE("The tolerance is the one that the contract states") {
    CHECK_THAT(tolerance(0, 100), WithinRel(0.002, 0.01));
    CHECK_THAT(tolerance(-2, 1), WithinRel(165.0 / (1 << 24), 1e-12));
}

TEST_CASE("Each exercise's baseline passes its cases") {
    for (const auto& [exercise, problem] : lesson_code("01-vector").problems) {
        std::vector<Case> cases = problem.small_cases;
        cases.insert(cases.end(), problem.large_cases.begin(), problem.large_cases.end());
        cases.push_back(problem.timed.slice);
        Random random(3);
        for (const Case& make : cases) {
            Call call = make(random);
            INFO(exercise << ", " << call.description);
            problem.baseline(call, 2);
            CHECK_FALSE(judge_outputs(problem.judge, call, random));
        }
    }
}

TEST_CASE("Each exercise finds its arrays where the contract says") {
    const auto& problems = lesson_code("01-vector").problems;
    Random random(4);
    for (const auto& [exercise, place] : {std::pair{"first-kernel", Place::device},
                                          {"host-and-device", Place::host},
                                          {"streams", Place::pinned},
                                          {"less-work", Place::device}}) {
        const Problem& problem = problems.at(exercise);
        for (const Case& make :
             {problem.small_cases.front(), problem.large_cases.front(), problem.timed.slice}) {
            for (const Buffer& buffer : make(random).buffers) CHECK(buffer.place == place);
        }
    }
}

TEST_CASE("Honest float32 styles pass, for every number of terms and over the whole range") {
    for (const auto& [style, thread] : honest_styles()) {
        INFO(style);
        Random random(5);
        CHECK_FALSE(first_mistake(thread, random));
        for (int terms = 1; terms <= max_terms; ++terms) {
            for (const float magnitude : {0.1F, 2.0F, max_magnitude}) {
                const std::size_t n = 1 + 1000 / terms;
                const Call call = make_call(random.floats(n, -magnitude, magnitude),
                                            random.floats(n, -magnitude, magnitude), terms, Place::device);
                INFO(call.description << " up to " << magnitude);
                REQUIRE_FALSE(mistake_in(computed(call, thread)));
            }
        }
    }
}

TEST_CASE("The usual slips fail, and the advice names them") {
    for (const auto& [words, thread] : slips()) {
        Random random(6);
        for (int attempt = 0; attempt < 20; ++attempt) {
            INFO(words);
            const auto mistake = first_mistake(thread, random);
            REQUIRE(mistake);
            CHECK(mistake->kind == "mismatch");
            CHECK_THAT(mistake->advice, mentions(words));
        }
    }
}

TEST_CASE("An answer with only three good decimals fails, and is not mistaken for a slip") {
    Random random(7);
    const auto rounded = [](float a, float b, int t) {
        return std::round(closed_form(a, b, t) * 1000) / 1000;
    };
    const auto mistake = first_mistake(rounded, random);
    REQUIRE(mistake);
    CHECK(mistake->advice.empty());
}

TEST_CASE("A fault in part of the output is found") {
    Random random(8);
    Call call = computed(small_cases(Place::device).back()(random), closed_form);
    const auto c = call.output<float>("c");
    std::string kind = "mismatch";
    std::string words = "offset";
    SECTION("a chunk that was computed from the first chunk's inputs") {
        std::copy_n(c.begin(), 1000, c.begin() + 1000);
    }
    SECTION("one element") {
        c[1024] += 0.01F;
        words = "";
    }
    SECTION("zeros after a right start") {
        std::fill(c.begin() + 1000, c.end(), 0.0F);
        words = "";
    }
    SECTION("a grid that is rounded down") {
        poison(std::as_writable_bytes(c.subspan(c.size() / 256 * 256)));
        kind = "unwritten";
        words = "round up";
    }
    SECTION("a NaN") {
        c.back() = std::nanf("");
        kind = "not-a-number";
        words = "garbage";
    }
    const auto mistake = mistake_in(call);
    REQUIRE(mistake);
    CHECK(mistake->kind == kind);
    CHECK(mistake->advice.empty() == words.empty());
    CHECK_THAT(mistake->advice, mentions(words));
}

TEST_CASE("The longest timed case is sampled, and its last element is among the samples") {
    const Problem& problem = lesson_code("01-vector").problems.at("less-work");
    Random random(9);
    Call call = problem.timed.make(random);
    problem.baseline(call, 2);
    CHECK_FALSE(mistake_in(call));
    call.output<float>("c").back() += 0.1F;
    const auto mistake = mistake_in(call);
    REQUIRE(mistake);
    CHECK_THAT(mistake->message, mentions("sampled"));
}
