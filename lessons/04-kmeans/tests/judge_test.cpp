// The oracle against known answers, and the judges against right and wrong imitations of GPU code.
#include "../judge.hpp"

#include "../baseline.hpp"
#include "../cases.hpp"
#include "catch.hpp"
#include "imitations.hpp"
#include "lesson/registry.hpp"

namespace warplab::kmeans_lesson {
namespace {

const Problem& problem_of(const std::string& exercise) {
    return lesson_code("04-kmeans").problems.at(exercise);
}

Call made(const Case& maker, std::uint64_t seed) {
    Random random(seed);
    return maker(random);
}

/// What the student would read, or nothing if the answer passes.
std::string feedback(const Judge& judge, const Call& call) {
    Random random(1);
    const std::optional<Mistake> mistake = judge_outputs(judge, call, random);
    return mistake ? call.description + "\n" + mistake->message + "\n" + mistake->advice : "";
}

std::string feedback(const Judge& judge, Call call, const Imitation& imitation) {
    imitation.answer(call);
    return feedback(judge, call);
}

std::string first_feedback(const std::string& exercise, Fault fault, std::uint64_t seed) {
    const Problem& problem = problem_of(exercise);
    for (const Case& maker : problem.small_cases) {
        std::string text = feedback(problem.judge, made(maker, seed), {fault});
        if (!text.empty()) return text;
    }
    return "";
}

Trajectory trajectory_of(const Call& call) {
    return follow_lloyd(points_of(call), call.input<float>("centroids"), call.scalar<int>("max_iterations"));
}

TEST_CASE("the oracle follows the lesson's example") {
    const std::vector<float> points{0, 2, 7, 11};
    const std::vector<float> start{0, 3, 50};
    const Trajectory whole = follow_lloyd({points, 1}, start, 10);
    CHECK(whole.updates == 2);
    CHECK(whole.converged);
    CHECK(whole.certain);
    CHECK(whole.centroids.values == std::vector<double>{1, 9, 50});
    CHECK(whole.labels == std::vector<int>{0, 0, 1, 1});
    CHECK(whole.inertias.front() == 81);
    CHECK(whole.inertias.back() == 10);

    const Trajectory none = follow_lloyd({points, 1}, start, 0);
    CHECK(none.updates == 0);
    CHECK(none.labels == std::vector<int>{0, 1, 1, 1});
}

TEST_CASE("a tie or a near-tie makes a trajectory uncertain") {
    const std::size_t copies = GENERATE(1, 20);  // Enough points make the oracle use its neighbour lists.
    const auto is_certain = [&](float x) {
        return follow_lloyd({std::vector<float>(copies, x), 1}, std::vector<float>{0, 2}, 0).certain;
    };
    CHECK_FALSE(is_certain(1));
    CHECK_FALSE(is_certain(1.0000002F));
    CHECK(is_certain(1.001F));
}

TEST_CASE("the oracle gives a tie to the first centroid, also if the second had the point") {
    // The point at 2 goes to the second centroid. After one update it lies midway between 0 and 4.
    std::vector<float> points;
    for (int copy = 0, copies = GENERATE(1, 20); copy < copies; ++copy)
        points.insert(points.end(), {0, 2, 6});
    CHECK(follow_lloyd({points, 1}, std::vector<float>{0, 3}, 1).labels[1] == 0);
}

TEST_CASE("the oracle's shortcut finds what a full search finds") {
    const std::size_t dims = GENERATE(1, 2, 8, 16);
    const Call call = made(loop_case({2000, dims, 60}, GENERATE(0, 3)), dims);
    const Trajectory trajectory = trajectory_of(call);
    std::vector<int> labels;
    for (std::size_t i = 0; i < 2000; ++i) {
        labels.push_back(find_nearest(points_of(call)[i], trajectory.centroids).label);
    }
    CHECK(labels == trajectory.labels);
}

TEST_CASE("right programs pass every small case") {
    const Problem& problem = problem_of(GENERATE("assign", "update", "lloyd"));
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        for (const Case& maker : problem.small_cases) {
            Call call = made(maker, seed);
            CHECK(feedback(problem.judge, call, {}).empty());
            CHECK(feedback(problem.judge, call, {.backwards = true, .offsets = seed % 2 == 0}).empty());
            problem.baseline(call, 1 + static_cast<int>(seed == 0));
            CHECK(feedback(problem.judge, call).empty());
        }
    }
}

TEST_CASE("a right loop passes where ties decide its path") {
    const bool on_a_lattice = GENERATE(true, false);
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Random random(seed);
        constexpr std::size_t dims = 4;
        std::vector<float> points = random.floats(300 * dims, 0, on_a_lattice ? 3 : 0.1F);
        for (float& x : points) x = on_a_lattice ? std::floor(x) : x;
        if (!on_a_lattice) points.back() = 1e6F;
        Call call = loop_call({points, {points.begin(), points.begin() + 30 * dims}, dims}, 1 + seed % 2);
        CHECK(feedback(judge_loop, call, {}) == "");
        CHECK(feedback(judge_loop, call, {.backwards = true}) == "");
    }
}

TEST_CASE("each usual mistake fails a small case, and its cause is named") {
    const auto [exercise, fault, advice] = GENERATE(table<const char*, Fault, const char*>({
        {"assign", Fault::expanded_distance, "it cancels here"},
        {"assign", Fault::large_start, "INFINITY"},
        {"assign", Fault::no_last_centroid, "is the last one"},
        {"assign", Fault::no_tile_edge, "= 255, at a squared distance"},
        {"assign", Fault::root_stored, "take no root"},
        {"assign", Fault::last_distance_stored, "not the last"},
        {"lloyd", Fault::sums_not_cleared, "carry over"},
        {"update", Fault::empty_to_zero, "keeps the centroid"},
        {"update", Fault::not_divided, "That is the sum"},
        {"update", Fault::old_centroid_in_sum, "old centroid is in the sum"},
        {"update", Fault::no_last_point, "first or last point"},
        {"lloyd", Fault::expanded_distance, "it cancels here"},
        {"lloyd", Fault::empty_to_zero, "expected"},
        {"lloyd", Fault::empty_to_start, "keeps the centroid"},
        {"lloyd", Fault::stale_labels, "from before the last update"},
        {"lloyd", Fault::labels_start_at_zero, "first assignment counts"},
        {"lloyd", Fault::counts_assignments, "not the assignments"},
        {"lloyd", Fault::never_stops_early, "never stopped early"},
        {"lloyd", Fault::flag_from_first_block, "in any block"},
        {"lloyd", Fault::skips_an_update, "before the last update"},
        {"lloyd", Fault::extra_update, "one update too many"},
    }));
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
        CHECK_THAT(first_feedback(exercise, fault, seed), mentions(advice));
    }
}

TEST_CASE("a fault that is none of the usual ones gets no guess") {
    const auto [exercise, fault] = GENERATE(table<const char*, Fault>(
        {{"assign", Fault::no_tile_edge}, {"update", Fault::scaled_means}, {"lloyd", Fault::scaled_means}}));
    const std::string text = first_feedback(exercise, fault, 1);
    INFO(text);
    CHECK(text.ends_with("\n"));
}

TEST_CASE("any centroid that is nearest within rounding is a right label, and no other") {
    const auto with_label = [](int label, float squared) {
        Call call = assign_call({{1}, {0, 2, 2.0000002F, 2.0001F}, 1});
        call.output<int>("labels")[0] = label;
        call.output<float>("squared_distances")[0] = squared;
        return feedback(judge_assign, call);
    };
    for (const int label : {0, 1, 2}) CHECK(with_label(label, 1).empty());
    CHECK_THAT(with_label(3, 1.0002F), mentions("got        labels[0] = 3"));
    CHECK_THAT(with_label(0, 1.0001F), mentions("squared_distances[0]"));
    for (const int label : {-1, 4}) CHECK_THAT(with_label(label, 1), mentions("a label from 0 to 3"));
}

TEST_CASE("a sample of the labels includes both ends") {
    const std::size_t place = GENERATE(0, 4999);
    Call call = made(assign_case({5000, 1, 4096}), 1);
    baseline_assign(call, 1);
    call.output<int>("labels")[place] ^= 1;
    CHECK_THAT(feedback(judge_assign, call), mentions("sampled points"));
}

TEST_CASE("an empty cluster's centroid must stay exactly as it is") {
    Call call = update_call({{1, 3}, {0, 0.7F}, 1}, {0, 0});
    call.output<float>("centroids")[0] = 2;
    CHECK(feedback(judge_update, call).empty());
    call.output<float>("centroids")[1] = std::nextafter(0.7F, 1.0F);
    CHECK_THAT(feedback(judge_update, call), mentions("cluster 1 has 0 points"));
}

TEST_CASE("millions of points must be added in parts") {
    Call call = made(problem_of("update").large_cases.back(), 1);
    CHECK_THAT(feedback(judge_update, call, {}), mentions("in parts"));
    baseline_update(call, 1);
    CHECK(feedback(judge_update, call).empty());
}

TEST_CASE("without a margin, right programs pass and a skipped or added iteration fails") {
    const std::vector<Case>& large = problem_of("lloyd").large_cases;
    const Case& indian_pines = large[large.size() - 3];
    for (const Case& maker : {loop_case({10'000, 8, 40}, 10), loop_case({20'000, 3, 16}, 8), indian_pines}) {
        const Call call = made(maker, 1);
        REQUIRE_FALSE(trajectory_of(call).certain);
        Call answered = call;
        baseline_loop(answered, 1);
        CHECK(feedback(judge_loop, answered).empty());
        answered.output<int>("updates")[0] -= 1;
        CHECK_THAT(feedback(judge_loop, answered), mentions("Stop early only if"));

        for (const int more : {-1, 1}) {
            const int limit = call.scalar<int>("max_iterations");
            answered.add_scalar("max_iterations", limit + more);
            baseline_loop(answered, 1);
            answered.add_scalar("max_iterations", limit);
            answered.output<int>("updates")[0] = limit;
            CHECK_THAT(feedback(judge_loop, answered), mentions(more < 0 ? "every iteration" : "once more"));
        }
    }
}

TEST_CASE("with k above the number of distinct points, the copies may go to any tied centroid") {
    const auto with_answer = [](const std::vector<int>& labels, float second_centroid, int updates) {
        Call call = loop_call({{1, 1, 5, 5}, {0, 0, 4}, 1}, 3);
        std::copy(labels.begin(), labels.end(), call.output<int>("labels").begin());
        const std::vector<float> centroids{1, second_centroid, 5};
        std::copy(centroids.begin(), centroids.end(), call.output<float>("centroids").begin());
        call.output<int>("updates")[0] = updates;
        return feedback(judge_loop, call);
    };
    CHECK(with_answer({0, 0, 2, 2}, 0, 1).empty());
    CHECK(with_answer({0, 1, 2, 2}, 1, 2).empty());
    CHECK_THAT(with_answer({0, 1, 2, 2}, 0, 1), mentions("labels[1]"));
    CHECK_THAT(with_answer({0, 0, 2, 2}, 0, 0), mentions("at least 1"));
    CHECK_THAT(with_answer({0, 0, 2, 2}, 0, 4), mentions("0 to 3"));
}

}  // namespace
}  // namespace warplab::kmeans_lesson
