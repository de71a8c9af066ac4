#include "benchmarks.hpp"

#include "blobs.hpp"
#include "cases.hpp"
#include "judge.hpp"

namespace warplab::dbscan_lesson {
namespace {

constexpr Blobs large_8d{1 << 20, 8, 256};
constexpr Blobs large_2d{1 << 20, 2, 256, 0.005, 0.0005F};
constexpr Blobs large_3d{1 << 22, 3, 256, 0.01, 0.002F};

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

}  // namespace

std::vector<Benchmark> benchmarks() {
    const auto other = [](const std::string& name, const Case& input) {
        return comparison(name, "dbscan", "index", input, judge_labels);
    };
    const auto blobs = [&](const std::string& name, const Blobs& shape) {
        return other(name, disguised(Output::labels, shape));
    };
    const auto real = [&](const std::string& name, const CloudMaker& cloud) {
        return other(name, [=](Random& random) { return make_call(Output::labels, cloud(random)); });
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
            real("deep-field", deep_field()),
            real("indian-pines", indian_pines())};
}

}  // namespace warplab::dbscan_lesson
