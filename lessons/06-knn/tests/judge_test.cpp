// The judge against answers worked by hand, and against right and wrong imitations of GPU code.
#include "../judge.hpp"

#include <cmath>

#include "../baseline.hpp"
#include "../cases.hpp"
#include "catch.hpp"

namespace warplab::knn_lesson {
namespace {

using Guide = std::span<const float>;

/// A float32 distance between two pixels. NaN rules a candidate out, as it does in a kernel.
using Distance = std::function<float(const KnnProblem&, Guide, int, int)>;

float sq(float x) {
    return x * x;
}

int rows_apart(const KnnProblem& p, int a, int b) {
    return std::abs(a / p.cols - b / p.cols);
}

int cols_apart(const KnnProblem& p, int a, int b) {
    return std::abs(a % p.cols - b % p.cols);
}

float steps_squared(const KnnProblem& p, int a, int b) {
    return sq(static_cast<float>(rows_apart(p, a, b))) + sq(static_cast<float>(cols_apart(p, a, b)));
}

float direct(const KnnProblem& p, Guide guide, int a, int b) {
    return sq(guide[b] - guide[a]) + sq(p.lambda) * steps_squared(p, a, b);
}

std::array<float, 3> rounded_feature(const KnnProblem& p, Guide guide, int pixel) {
    const Feature feature = feature_of(p, guide, pixel);
    return {guide[pixel], static_cast<float>(feature[1]), static_cast<float>(feature[2])};
}

float rooted_features(const KnnProblem& p, Guide guide, int a, int b) {
    const auto x = rounded_feature(p, guide, a);
    const auto y = rounded_feature(p, guide, b);
    return std::sqrt(sq(x[0] - y[0]) + sq(x[1] - y[1]) + sq(x[2] - y[2]));
}

float expanded(const KnnProblem& p, Guide guide, int a, int b) {
    const auto x = rounded_feature(p, guide, a);
    const auto y = rounded_feature(p, guide, b);
    const auto dot = [](const auto& v, const auto& w) { return v[0] * w[0] + v[1] * w[1] + v[2] * w[2]; };
    return dot(x, x) - 2 * dot(x, y) + dot(y, y);
}

/// __powf(x, 2), with its logarithm two units in the last place off, upwards for odd pixels.
float rough_square(float x, int pixel) {
    if (x == 0) return 0;
    const float towards = pixel % 2 == 1 ? 1e9F : -1e9F;
    return std::exp2(2 * std::nextafter(std::nextafter(std::log2(x), towards), towards));
}

float fast_positive(const KnnProblem& p, Guide guide, int a, int b) {
    return rough_square(std::abs(guide[b] - guide[a]), b) + sq(p.lambda) * steps_squared(p, a, b);
}

float fast_signed(const KnnProblem& p, Guide guide, int a, int b) {
    return rough_square(guide[b] - guide[a], b) + sq(p.lambda) * steps_squared(p, a, b);
}

struct Style {
    Distance distance = direct;
    int before = 0;  ///< Added to the window's reach towards the start.
    int after = 0;   ///< The same towards the end.
    bool keeps_itself = false;
    bool last_tie_wins = false;
};

Call imitate(Arrays arrays, const Style& style) {
    Call call = search_call(std::move(arrays));
    const KnnProblem p = problem_of(call);
    const Guide guide = call.input<float>("guide");
    const int sign = style.last_tie_wins ? -1 : 1;
    for (int pixel = 0; pixel < pixels_of(p); ++pixel) {
        std::vector<std::pair<float, int>> found(p.k, {INFINITY, -sign});
        const int end = std::min(pixel + reach_of(p) + style.after, pixels_of(p));
        for (int other = std::max(pixel - reach_of(p) - style.before, 0); other < end; ++other) {
            const float distance = style.distance(p, guide, pixel, other);
            if (!std::isnan(distance) && (other != pixel || style.keeps_itself))
                found.emplace_back(distance, sign * other);
        }
        std::partial_sort(found.begin(), found.begin() + p.k, found.end());
        const std::span<int> list = row_of(call.output<int>("neighbours"), pixel, p.k);
        for (int slot = 0; slot < p.k; ++slot) list[slot] = sign * found[slot].second;
    }
    return call;
}

Arrays inputs_from(const Maker& maker, std::uint64_t seed = 1) {
    Random random(seed);
    return maker(random);
}

/// The feedback, which is empty for a right answer.
std::string feedback_on(const Call& call, const Judge& judge = search_judge(Formula::direct)) {
    Random random(7);
    const std::optional<Mistake> mistake = judge_outputs(judge, call, random);
    return mistake ? call.description + "\n" + mistake->message + "\n" + mistake->advice : "";
}

std::string first_feedback(const Style& style, std::uint64_t seed, Formula formula = Formula::direct) {
    for (const Maker& maker : small_inputs()) {
        std::string feedback = feedback_on(imitate(inputs_from(maker, seed), style), search_judge(formula));
        if (!feedback.empty()) return feedback;
    }
    return "";
}

void set_list(Call& call, int pixel, const std::vector<int>& list) {
    const auto place = row_of(call.output<int>("neighbours"), pixel, static_cast<int>(list.size()));
    std::copy(list.begin(), list.end(), place.begin());
}

TEST_CASE("the lesson's worked example") {
    Call call =
        filter_call({{1, 5, 2, 2, 2, 1}, {1, 9, 2, 2, 1}, {1, 0, 0, 1, 0.4F, 0.6F, 0.6F, 0.4F, 0.9F, 0.1F}});
    search_windows(call, 1);
    vote(call, 1);
    const auto list = row_of(call.output<int>("neighbours"), 2, 2);
    CHECK(std::min(list[0], list[1]) == 3);
    CHECK(call.output<int>("labels")[2] == 0);
    CHECK(feedback_on(call, judge_filter).empty());
    set_list(call, 2, {0, 3});
    CHECK(feedback_on(call).empty());
    set_list(call, 2, {3, 4});
    CHECK(feedback_on(call).empty());
    set_list(call, 2, {0, 4});
    CHECK_THAT(feedback_on(call), mentions("expected   pixel 3 (row 0, column 3, guide 2)"));
    CHECK_THAT(feedback_on(call),
               mentions("90.0% of the neighbours are right, and they leave 100.0% of the"));
    set_list(call, 2, {1, 3});
    CHECK_THAT(feedback_on(call), mentions("in its place, at 50\n"));
    CHECK_THAT(feedback_on(call), mentions("they leave 80.0% of the labels"));
}

TEST_CASE("every case keeps to the contract") {
    std::vector<Maker> makers = small_inputs();
    for (const Maker& maker : large_inputs(Formula::direct)) makers.push_back(maker);
    for (const Maker& maker : makers) {
        const auto [p, guide, probabilities, remark] = inputs_from(maker);
        INFO(p.rows << " x " << p.cols << " " << remark);
        CHECK((p.k <= fewest_candidates(p) && p.k <= knn_max_k && p.classes <= knn_max_classes));
        CHECK((pixels_of(p) <= most_pixels && std::max(p.rows, p.cols) <= longest_side));
        CHECK((p.window_rows <= most_window_rows && p.window_rows * p.cols <= largest_window));
        CHECK(std::all_of(guide.begin(), guide.end(), [](float x) { return std::abs(x) <= 1e6F; }));
        CHECK(std::all_of(probabilities.begin(), probabilities.end(),
                          [](float x) { return x >= 0 && x <= 1; }));
    }
    for (const Maker& maker : large_inputs(Formula::expanded))
        CHECK(2 * reach_of(inputs_from(maker).p) <= 8192);
}

TEST_CASE("right searches pass in any style") {
    const std::uint64_t seed = GENERATE(range(1, 9));
    CHECK(first_feedback({}, seed) == "");
    CHECK(first_feedback({.last_tie_wins = true}, seed) == "");
    CHECK(first_feedback({rooted_features}, seed) == "");
    CHECK(first_feedback({fast_positive}, seed) == "");
    CHECK(first_feedback({expanded}, seed, Formula::expanded) == "");
}

TEST_CASE("the slack covers rounding far down an image") {
    const Arrays tall = inputs_from(plain({longest_side, 3, 2, 5, 8, 0.7F}));
    CHECK(feedback_on(imitate(tall, {rooted_features})) == "");
    const Call library = imitate(inputs_from(plain({600, 7, 2, 9, 8, 0.7F})), {expanded});
    CHECK(feedback_on(library, search_judge(Formula::expanded)) == "");
    CHECK(feedback_on(library) != "");
}

TEST_CASE("wrong searches fail for any seed, and are told why") {
    const std::uint64_t seed = GENERATE(range(1, 9));
    const Formula formula = GENERATE(Formula::direct, Formula::expanded);
    const auto feedback = [&](const Style& style) { return first_feedback(style, seed, formula); };
    CHECK_THAT(feedback({.keeps_itself = true}), mentions("not its own neighbour"));
    CHECK_THAT(feedback({.after = 1}), mentions("outside the window"));
    CHECK_THAT(feedback({.before = 1}), mentions("outside the window"));
    CHECK(feedback({.after = -1}) != "");
    CHECK_THAT(feedback({.before = -1}), mentions("ends of the window"));
    CHECK_THAT(feedback({[](const KnnProblem& p, Guide guide, int a, int b) {
                   return sq(guide[b] - guide[a]) + steps_squared(p, a, b);
               }}),
               mentions("lambda = 1. Other"));
    CHECK(feedback({[](const KnnProblem& p, Guide guide, int a, int b) {
              return sq(guide[b] - guide[a]) + p.lambda * steps_squared(p, a, b);
          }}) != "");
    CHECK_THAT(feedback({[](const KnnProblem& p, Guide guide, int a, int b) {
                   return direct(p, guide, a, b) < 1e9F ? direct(p, guide, a, b) : NAN;
               }}),
               mentions("which is no pixel"));
}

TEST_CASE("no fixed stencil is enough, and the expanded formula is for 6.2 alone") {
    const std::uint64_t seed = GENERATE(range(1, 9));
    for (const auto apart : {rows_apart, cols_apart}) {
        const Style stencil{[&](const KnnProblem& p, Guide guide, int a, int b) {
            return apart(p, a, b) <= 24 ? direct(p, guide, a, b) : NAN;
        }};
        CHECK_THAT(first_feedback(stencil, seed), mentions("wide range"));
    }
    CHECK_THAT(first_feedback({expanded}, seed), mentions("it cancels here"));
}

TEST_CASE("a wrong distance gets the advice that fits it, and no other") {
    const auto feedback = [](const Distance& distance) {
        return feedback_on(imitate(inputs_from(plain({12, 20, 2, 8, 10, 3})), {distance}));
    };
    CHECK_THAT(feedback([](KnnProblem p, Guide guide, int a, int b) {
                   p.cols = p.rows;
                   return direct(p, guide, a, b);
               }),
               mentions("rows for cols"));
    CHECK_THAT(feedback([](const KnnProblem& p, Guide guide, int a, int b) {
                   return sq(guide[b] - guide[a]) + p.lambda * steps_squared(p, a, b);
               }),
               mentions("squared too"));
    CHECK_THAT(feedback([](const KnnProblem& p, Guide guide, int a, int b) {
                   return direct(p, guide, a, b) +
                          (std::max(rows_apart(p, a, b), cols_apart(p, a, b)) > 2 ? 1e30F : 0);
               }),
               mentions("stop too soon"));
    CHECK(feedback([](const KnnProblem& p, Guide guide, int a, int b) {
              return sq(guide[b] - guide[a]) + sq(p.lambda * static_cast<float>(rows_apart(p, a, b)));
          }).ends_with("\n"));
}

TEST_CASE("a show of hands is named, and another wrong vote gets no guess") {
    Call call = filter_call(
        {{1, 4, 3, 3, 8, 1}, {0, 0, 0, 0}, {0.6F, 0.4F, 0, 0.6F, 0.4F, 0, 0.6F, 0.4F, 0, 0, 1, 0}});
    search_windows(call, 1);
    const std::span<int> labels = call.output<int>("labels");
    std::fill(labels.begin(), labels.end(), 0);
    CHECK_THAT(feedback_on(call, judge_filter), mentions("would pick alone"));
    std::fill(labels.begin(), labels.end(), 2);
    CHECK(feedback_on(call, judge_filter).ends_with("\n"));
}

TEST_CASE("__powf of a signed difference keeps half of the neighbours") {
    const std::string feedback =
        feedback_on(imitate(inputs_from(plain({30, 40, 4, 40, 14, 1})), {fast_signed}));
    CHECK_THAT(feedback, mentions("when a difference is negative"));
    const double share = std::stod(feedback.substr(feedback.find("% of the neighbours") - 4));
    CHECK_THAT(share, WithinAbs(50, 2));
}

TEST_CASE("a malformed list is found anywhere in a case that is only sampled") {
    Call call = search_call(inputs_from(plain({300, 400, 2, 3, 4, 1})));
    search_rings(call, 2);
    CHECK(feedback_on(call) == "");
    constexpr int pixel = 54'321;
    for (const int intruder : {pixel, pixel - 1, pixel + 800, -1, 1 << 30}) {
        set_list(call, pixel, {pixel - 1, pixel + 1, intruder});
        CHECK_THAT(feedback_on(call), mentions("input      pixel 54321 "));
    }
}

TEST_CASE("any class tied with the best is right, and no other") {
    const float nearly = std::nextafter(0.5F, 0.0F);
    Call call = filter_call({{1, 2, 4, 1, 2, 1}, {0, 0}, {0, 0, 0, 0, 0.5F, 0.49999F, nearly, 0.5F}});
    search_rings(call, 1);
    const std::span<int> labels = call.output<int>("labels");
    for (const int label : {0, 2, 3}) {
        labels[0] = labels[1] = label;
        CHECK(feedback_on(call, judge_filter) == "");
    }
    labels[0] = 1;
    CHECK_THAT(feedback_on(call, judge_filter),
               mentions("expected   labels[0] = 0\ngot        labels[0] = 1"));
    labels[0] = 0;
    for (const int label : {-1, 4}) {
        labels[1] = label;
        CHECK_THAT(feedback_on(call, judge_filter), mentions("The classes are 0 to 3"));
    }
}

TEST_CASE("both CPU searches and the vote are right") {
    const auto search = GENERATE(as<Baseline>(), search_windows, search_rings);
    std::vector<Maker> makers = small_inputs();
    for (const Maker& maker : large_inputs(Formula::expanded)) makers.push_back(maker);
    for (const Maker& maker : makers) {
        Call call = filter_call(inputs_from(maker));
        search(call, 2);
        vote(call, 2);
        CHECK(feedback_on(call, judge_filter) == "");
    }
}

}  // namespace
}  // namespace warplab::knn_lesson
