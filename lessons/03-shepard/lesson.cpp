// Ties each exercise to its cases, and lists the benchmarks.
#include "application.hpp"
#include "baseline.hpp"
#include "cases.hpp"
#include "judge.hpp"
#include "lesson/registry.hpp"

namespace warplab::shepard_lesson {
namespace {

constexpr Shape many_queries{1 << 15, 1 << 20, 8, 2};
constexpr Shape few_queries{1 << 22, 16, 8, 2};

/// The emulator counts on the timed case's dimensions and power, with fewer points. Whole blocks of queries
/// keep spare threads out of the counts.
Problem problem(Ranges ranges, Shape timed, std::size_t counted_nodes, std::size_t counted_queries) {
    const Shape counted{counted_nodes, counted_queries, timed.dims, timed.power};
    return {small_cases(ranges),  large_cases(ranges), workload(timed), judge, baseline,
            counted_case(counted)};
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

std::vector<Benchmark> benchmarks() {
    // A subtraction and a multiply-add for each coordinate, a reciprocal, and the two sums.
    constexpr double instructions_per_pair = 2 * many_queries.dims + 3;
    constexpr double bytes_per_node = (few_queries.dims + 1) * sizeof(float);
    // For two pairs: a tensor instruction, a minimum, a reciprocal and six for the sums.
    constexpr double record_instructions_per_pair = 4.5;
    constexpr double pairs = many_queries.nodes * many_queries.queries;
    const auto other = [](const std::string& name, const Case& input) {
        return comparison(name, "shepard", "registers", input, judge);
    };
    const auto resized = [&](const std::string& name, Shape shape) {
        return other(name, workload(shape).make);
    };
    const auto [nodes, queries, dims, power] = many_queries;
    return {
        {
            .name = "many-queries",
            .entry = "shepard",
            .workload = workload(many_queries),
            .judge = judge,
            .cpu = {{"cpu", baseline}},
            .gpu = {"thread-per-query", "shared-tiles", "registers", "record", "torch-compile"},
            .limit = Limit{Ceiling::instructions, instructions_per_pair * pairs},
            .record_limit = Limit{Ceiling::instructions, record_instructions_per_pair * pairs},
            .targets = {{"registers", "torch-compile", 1.7}},
            .deadlines = {{"record", 15}},
            .peers = {{"KeOps", 30.3}},
        },
        {
            .name = "few-queries",
            .entry = "shepard",
            .workload = workload(few_queries),
            .judge = judge,
            .cpu = {{"cpu", baseline}},
            .gpu = {"registers", "few-queries", "record"},
            .limit = Limit{Ceiling::copy, bytes_per_node * few_queries.nodes},
        },
        resized("a-tenth", {nodes, queries / 10, dims, power}),
        resized("ten-times", {nodes, queries * 10, dims, power}),
        resized("3d", {nodes, queries, 3, power}),
        resized("6d", {nodes, queries, 6, power}),
        resized("16d", {nodes, queries, 16, power}),
        resized("power-3", {nodes, queries, dims, 3}),
        resized("few-nodes", {nodes / 16, queries, dims, power}),
        resized("many-nodes", {queries, nodes, dims, power}),
        other("terrain", terrain(power)),
        other("concrete", concrete(power)),
    };
}

const Registration registration("03-shepard", [] {
    return LessonCode{problems(), benchmarks(), application()};
});

}  // namespace
}  // namespace warplab::shepard_lesson
