// Ties each exercise to its cases.
#include "application.hpp"
#include "baseline.hpp"
#include "benchmarks.hpp"
#include "calls.hpp"
#include "cases.hpp"
#include "judge.hpp"
#include "kmeans.hpp"
#include "lesson/registry.hpp"

namespace warplab::kmeans_lesson {
namespace {

Problem problem(Cases cases, Workload timed, Judge judge, Baseline baseline, CountedCase counted) {
    constexpr double n = most_points;
    return {std::move(cases.small),
            std::move(cases.large),
            std::move(timed),
            std::move(judge),
            std::move(baseline),
            std::move(counted),
            std::move(cases.wide),
            {{{"n", n}, {"dims", kmeans_max_dims}, {"k", kmeans_max_k}},
             {{"n", n}, {"dims", kmeans_max_dims}, {"k", 2}}}};
}

std::map<std::string, Problem> problems() {
    // Whole blocks of points keep spare threads out of the counts. Two updates take three assignments.
    constexpr Shape counted_update{1 << 16, crowded.dims, crowded.k};
    constexpr Shape counted_lloyd{1 << 14, 3, 8};
    constexpr Shape counted_fused{1 << 12, 8, 256};
    return {
        {"assign", problem(assign_cases(), {assign_case({260'003, 8, 500})}, judge_assign, baseline_assign,
                           {assign_case(counted_lloyd), counted_lloyd.n * counted_lloyd.k, "pair"})},
        {"update", problem(update_cases(), {update_case(crowded, crowd_share)}, judge_update, baseline_update,
                           {update_case(counted_update, crowd_share), counted_update.n, "point"})},
        // With so few clusters the kernels are short, and any copy of the labels takes most of the time.
        {"lloyd", problem(loop_cases(), {loop_case({2'000'003, 3, 16}, 8)}, judge_loop, baseline_loop,
                          {loop_case(counted_lloyd, 4), counted_lloyd.n, "point"})},
        {"fused", problem(loop_cases(), sliced_loop({1'040'003, 8, 500}, 4, 8), judge_loop, baseline_loop,
                          {loop_case(counted_fused, 2), 3 * counted_fused.n * counted_fused.k, "pair"})},
    };
}

const Registration registration("04-kmeans", [] {
    return LessonCode{problems(), benchmarks(), application()};
});

}  // namespace
}  // namespace warplab::kmeans_lesson
