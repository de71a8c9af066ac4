// Ties each exercise to its cases.
#include "application.hpp"
#include "baseline.hpp"
#include "benchmarks.hpp"
#include "calls.hpp"
#include "cases.hpp"
#include "judge.hpp"
#include "lesson/registry.hpp"
#include "shepard.hpp"

namespace warplab::shepard_lesson {
namespace {

/// The emulator counts on the timed case's dimensions and power, with fewer points. Whole blocks of queries
/// keep spare threads out of the counts.
Problem problem(Ranges ranges, Shape timed, std::size_t counted_nodes, std::size_t counted_queries) {
    const Shape counted{counted_nodes, counted_queries, timed.dims, timed.power};
    const auto nodes = static_cast<double>(ranges == Ranges::safe ? longest_sum : most_nodes);
    const auto queries = static_cast<double>(ranges == Ranges::few_queries ? most_few_queries : most_queries);
    return {small_cases(ranges),
            large_cases(ranges),
            workload(timed),
            judge,
            baseline,
            counted_case(counted),
            wide_cases(ranges),
            {{{"node_count", nodes}, {"query_count", queries}, {"dims", shepard_max_dims}}}};
}

std::map<std::string, Problem> problems() {
    return {
        {"thread-per-query", problem(Ranges::safe, {2'003, 260'003, 8, 2}, 503, 1'024)},
        // In 16-D, strided loads of the queries cost several times more than all the arithmetic, powf
        // included.
        {"shared-tiles", problem(Ranges::safe, {1'003, 520'003, 16, 2}, 503, 1'024)},
        // So many queries that a large card is full even when each thread takes eight.
        {"registers", problem(Ranges::full, {16'003, 1'040'003, 8, 2}, 503, 4'096)},
        {"few-queries", problem(Ranges::few_queries, few_queries, 100'003, few_queries.queries)},
    };
}

const Registration registration("03-shepard", [] {
    return LessonCode{problems(), benchmarks(), application()};
});

}  // namespace
}  // namespace warplab::shepard_lesson
