// Ties each exercise to its cases, and lists the benchmarks.
#include "application.hpp"
#include "baseline.hpp"
#include "cases.hpp"
#include "judge.hpp"
#include "lesson/registry.hpp"

namespace warplab::knn_lesson {
namespace {

// A problem reads {rows, cols, classes, k, window_rows, lambda}.
constexpr KnnProblem benchmark_image{496, 442, 4, 40, 15, 1};

using ToCall = Call (*)(Arrays);

Case case_of(const Maker& maker, ToCall to_call) {
    return [=](Random& random) { return to_call(maker(random)); };
}

std::vector<Case> cases_of(const std::vector<Maker>& makers, ToCall to_call) {
    std::vector<Case> cases;
    for (const Maker& maker : makers) cases.push_back(case_of(maker, to_call));
    return cases;
}

/// The CPU is timed on a quarter of the rows.
Workload workload(KnnProblem p, ToCall to_call) {
    KnnProblem slice = p;
    slice.rows /= 4;
    return {case_of(plain(p), to_call), case_of(plain(slice), to_call), 4};
}

Baseline then_vote(const Baseline& search) {
    return [=](Call& call, int threads) {
        search(call, threads);
        vote(call, threads);
    };
}

/// A vote alone, on the neighbours that the CPU finds.
Call vote_call(Arrays arrays) {
    Call search = search_call(arrays);
    search_rings(search, 4);
    const std::span<const int> found = neighbours_of(search);
    Call call = call_with_inputs(std::move(arrays));
    call.add_input("neighbours", std::vector<int>(found.begin(), found.end()));
    call.add_output<int>("labels", pixels_of(problem_of(call)));
    return call;
}

/// The tallest and the widest image, each with its largest window.
std::vector<std::map<std::string, double>> limits(Formula formula) {
    constexpr double other_side = double{most_pixels} / longest_side;
    const double window = formula == Formula::expanded ? longest_side : largest_window;
    const auto image = [&](double rows, double cols) {
        return std::map<std::string, double>{{"rows", rows},
                                             {"cols", cols},
                                             {"window_rows", window / cols},
                                             {"k", knn_max_k},
                                             {"classes", knn_max_classes}};
    };
    return {image(longest_side, other_side), image(other_side, longest_side)};
}

Problem problem_for(ToCall to_call, Formula formula, KnnProblem timed, const Judge& judge,
                    const Baseline& baseline) {
    constexpr KnnProblem counted{16, 64, 4, 2, 4, 1};
    return {cases_of(small_inputs(), to_call),
            cases_of(large_inputs(formula), to_call),
            workload(timed, to_call),
            judge,
            baseline,
            {case_of(plain(counted), to_call), pairs_of(counted), "pair"},
            cases_of(wide_inputs(formula), to_call),
            limits(formula)};
}

Problem search_problem(Formula formula, KnnProblem timed, const Baseline& baseline) {
    return problem_for(search_call, formula, timed, search_judge(formula), baseline);
}

Problem window_search() {
    return problem_for(filter_call, Formula::direct, benchmark_image, judge_filter,
                       then_vote(search_windows));
}

Problem fast_math() {
    Problem problem = search_problem(Formula::direct, benchmark_image, search_windows);
    // The starter should fail first on a case with enough pixels to show what it loses.
    problem.small_cases.insert(problem.small_cases.begin(),
                               case_of(plain({10, 12, 4, 8, 6, 1}), search_call));
    // With a small k the list is cheap, and the count is mostly arithmetic.
    constexpr KnnProblem counted{16, 64, 4, 2, 24, 1};
    problem.counted = {case_of(plain(counted), search_call), pairs_of(counted), "pair"};
    return problem;
}

/// A large window costs a pruned search nothing, and sets it well apart from any search that visits it all.
Problem pruned_search() {
    Problem problem = search_problem(Formula::direct, {248, 884, 4, 40, 30, 1}, search_rings);
    constexpr KnnProblem counted{48, 64, 4, 6, 96, 1};
    problem.counted = {case_of(plain(counted), search_call), static_cast<double>(pixels_of(counted)),
                       "pixel"};
    return problem;
}

std::map<std::string, Problem> problems() {
    return {{"window-search", window_search()},
            {"library-route", search_problem(Formula::expanded, benchmark_image, search_windows)},
            {"fast-math", fast_math()},
            {"pruned-search", pruned_search()}};
}

std::vector<Benchmark> benchmarks() {
    // Each stage must at least read its inputs and write its output, and every element has four bytes.
    const double array_bytes = 4.0 * pixels_of(benchmark_image);
    const Limit search_limit{Ceiling::copy, array_bytes * (1 + benchmark_image.k)};
    const Limit vote_limit{Ceiling::copy, array_bytes * (benchmark_image.k + benchmark_image.classes + 1)};
    return {
        {
            .name = "search",
            .entry = "search",
            .workload = workload(benchmark_image, search_call),
            .judge = search_judge(Formula::direct),
            .cpu = {{"cpu", search_windows}, {"cpu-pruned", search_rings}},
            .gpu = {"window-search", "fast-math", "pruned-search"},
            .limit = search_limit,
        },
        {
            // The same input, in a table of its own because its judge allows more rounding.
            .name = "library",
            .entry = "search",
            .workload = workload(benchmark_image, search_call),
            .judge = search_judge(Formula::expanded),
            .gpu = {"library-route"},
        },
        {
            .name = "vote",
            .entry = "vote",
            .workload = {case_of(plain(benchmark_image), vote_call)},
            .judge = judge_vote,
            .cpu = {{"cpu", vote}},
            .gpu = {"window-search"},
            .limit = vote_limit,
        },
        {
            .name = "filter",
            .entry = "filter",
            .workload = workload(benchmark_image, filter_call),
            .judge = judge_filter,
            .gpu = {"window-search", "pruned-filter", "torch-compile"},
            .limit = Limit{Ceiling::copy, search_limit.amount + vote_limit.amount},
            .targets = {{"pruned-filter", "torch-compile", 50}},
        },
    };
}

const Registration registration("06-knn", [] { return LessonCode{problems(), benchmarks(), application()}; });

}  // namespace
}  // namespace warplab::knn_lesson
