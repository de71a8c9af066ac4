#include "benchmarks.hpp"

#include "baseline.hpp"
#include "cases.hpp"
#include "judge.hpp"

namespace warplab::shepard_lesson {
namespace {

constexpr Shape many_queries{1 << 15, 1 << 20, 8, 2};

}  // namespace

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
    std::vector<Benchmark> all{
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
        resized("3d", {nodes, queries, 3, power}),
        resized("6d", {nodes, queries, 6, power}),
        resized("16d", {nodes, queries, 16, power}),
        resized("power-3", {nodes, queries, dims, 3}),
        resized("few-nodes", {nodes / 16, queries, dims, power}),
        resized("many-nodes", {queries, nodes, dims, power}),
        other("tight-blobs", cloud_case(tight_blobs(dims, 256), nodes / 4, queries)),
        other("two-tight-blobs", cloud_case(tight_blobs(dims, 2), nodes / 4, queries)),
        other("terrain", terrain(power)),
        other("concrete", concrete(power)),
    };
    compare_on_clouds(all, dims, real_clouds(), 1.8,
                      [&](const std::string& name, const CloudShape& cloud, std::size_t times) {
                          return other(name,
                                       cloud_case(cloud, many_queries.nodes, many_queries.queries * times));
                      });
    return all;
}

}  // namespace warplab::shepard_lesson
