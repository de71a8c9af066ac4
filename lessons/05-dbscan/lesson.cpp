// Ties each exercise to its cases, and lists the benchmarks.
#include "application.hpp"
#include "blobs.hpp"
#include "cases.hpp"
#include "judge.hpp"
#include "lesson/registry.hpp"

namespace warplab::dbscan_lesson {
namespace {

constexpr Blobs small_8d{1 << 17, 8, 256};
constexpr Blobs large_8d{1 << 20, 8, 256};
constexpr Blobs large_2d{1 << 20, 2, 256, 0.005, 0.0005F};
constexpr Blobs large_3d{1 << 22, 3, 256, 0.01, 0.002F};

// A list of the neighbours among this many coinciding points exceeds the memory limit. Chains, which mark
// each neighbour with an atomic and may visit all the points in turn, get fewer.
constexpr std::size_t great_crowd = 20'011;
constexpr std::size_t crowd_for_chains = 2'003;

std::vector<Case> as_cases(Output output, const std::vector<CloudMaker>& clouds) {
    std::vector<Case> cases;
    for (const CloudMaker& cloud : clouds) {
        cases.emplace_back([=](Random& random) { return make_call(output, cloud(random)); });
    }
    return cases;
}

/// With more than one part, the CPU is timed on one of them: fewer blobs, at the same density.
Workload workload(Output output, const Blobs& shape, double parts = 1) {
    if (parts == 1) return {disguised(output, shape)};
    return {disguised(output, shape), disguised(output, shape.times(1 / parts)), parts};
}

Problem core_problem() {
    // Nearly all points have thousands of neighbours and can stop at once. A few lonely ones cannot.
    constexpr Blobs timed{1 << 18, 2, 16, 0.005, 0.004F, 4, 0.02};
    constexpr Blobs counted{3'072, 2, 4, 0.005, 0.015F};
    return {as_cases(Output::is_core, small_clouds()),
            as_cases(Output::is_core, large_clouds(great_crowd)),
            workload(Output::is_core, timed),
            judge_cores,
            core_baseline,
            {disguised(Output::is_core, counted), counted.points * counted.points, "pair"}};
}

Problem label_problem(std::size_t crowd, const Workload& timed, const Blobs& counted) {
    return {as_cases(Output::labels, small_clouds()),
            as_cases(Output::labels, large_clouds(crowd)),
            timed,
            judge_labels,
            baseline,
            {disguised(Output::labels, counted), static_cast<double>(counted.points), "point"}};
}

std::map<std::string, Problem> problems() {
    const Workload all_pairs = workload(Output::labels, small_8d);
    constexpr Blobs few{512, 2, 8, 0.005, 0.003F};
    return {
        {"core-points", core_problem()},
        {"chains", label_problem(crowd_for_chains, all_pairs, few)},
        {"union-find", label_problem(great_crowd, all_pairs, few)},
        {"index", label_problem(great_crowd, workload(Output::labels, small_8d.times(4), 4), few.times(12))},
    };
}

/// The limit is the time to read the points and write the labels once.
Benchmark label_benchmark(const std::string& name, const Blobs& shape, double parts,
                          const std::vector<std::string>& solutions) {
    return {
        .name = name,
        .entry = "dbscan",
        .workload = workload(Output::labels, shape, parts),
        .judge = judge_labels,
        .cpu = {{"cpu", baseline}},
        .gpu = solutions,
        .limit = Limit{Ceiling::copy, static_cast<double>(shape.points * (shape.dims + 1) * sizeof(float))}};
}

Benchmark against_arborx(const std::string& name, const Blobs& shape, double arborx_ms,
                         const std::vector<StatedTime>& deadlines) {
    Benchmark benchmark = label_benchmark(name, shape, 8, {"index", "record"});
    benchmark.deadlines = deadlines;
    benchmark.peers = {{"ArborX", arborx_ms}};
    return benchmark;
}

std::vector<Benchmark> benchmarks() {
    const auto other = [](const std::string& name, const Case& input) {
        return comparison(name, "dbscan", "index", input, judge_labels);
    };
    const auto blobs = [&](const std::string& name, const Blobs& shape) {
        return other(name, disguised(Output::labels, shape));
    };
    return {{.name = "cores",
             .entry = "dbscan_core",
             .workload = workload(Output::is_core, small_8d),
             .judge = judge_cores,
             .cpu = {{"cpu", core_baseline}},
             .gpu = {"core-points", "torch-compile"}},
            label_benchmark("small-8d", small_8d, 1, {"chains", "union-find", "index", "record"}),
            against_arborx("large-8d", large_8d, 46, {{"index", 46}, {"record", 15}}),
            against_arborx("large-3d", large_3d, 8.2, {{"record", 6}}),
            blobs("a-tenth", large_8d.times(0.1)),
            blobs("ten-times", large_8d.times(10)),
            blobs("2d", large_2d),
            blobs("16d", {1 << 18, 16, 64, 0.005, 0.02F}),
            blobs("uniform", {1 << 17, 8, 1, 1, 0.2F, 4, 1}),
            blobs("dense", {1 << 17, 3, 4, 0.005, 0.01F}),
            blobs("min-points-50", {1 << 20, 3, 256, 0.01, 0.005F, 50}),
            other("deep-field", as_cases(Output::labels, {deep_field()}).front()),
            other("indian-pines", as_cases(Output::labels, {indian_pines()}).front())};
}

const Registration registration("05-dbscan", [] {
    return LessonCode{problems(), benchmarks(), application()};
});

}  // namespace
}  // namespace warplab::dbscan_lesson
