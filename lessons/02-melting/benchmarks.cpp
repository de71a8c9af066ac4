#include "benchmarks.hpp"

#include <fmt/format.h>

#include "baseline.hpp"
#include "cases.hpp"
#include "judge.hpp"

namespace warplab::melting_lesson {
namespace {

constexpr std::size_t benchmark_layers = 100'000'000;

Benchmark melting(const std::string& name, std::size_t layers, Place place, const std::string& program) {
    return {.name = name,
            .entry = "melt",
            .workload = {melt_case(layers, place)},
            .judge = judge_melt,
            .cpu = {{"cpu", cpu_melt}},
            .gpu = {program}};
}

/// The direct formula of 2.1 holds only for so many layers.
Benchmark layer_times() {
    return {.name = "layer-times",
            .entry = "layer_times",
            .workload = {layer_times_case(most_direct_layers)},
            .judge = judge_direct_times,
            .cpu = {{"cpu", cpu_layer_times}},
            .gpu = {"layers", "precision"},
            .limit = Limit{Ceiling::copy, most_direct_layers * (sizeof(float) + sizeof(float))}};
}

Benchmark reduction() {
    Benchmark benchmark = melting("reduction", benchmark_layers, Place::device, "atomic-per-thread");
    benchmark.gpu.insert(benchmark.gpu.end(), {"torch-compile", "reduction"});
    benchmark.limit = Limit{Ceiling::copy, benchmark_layers * (sizeof(float) + sizeof(float))};
    benchmark.targets = {{"reduction", "limit", 0.9}};
    return benchmark;
}

Benchmark scan() {
    return {.name = "scan",
            .entry = "melt_front",
            .workload = {melt_front_case(benchmark_layers)},
            .judge = judge_melt_front,
            .cpu = {{"cpu", cpu_melt_front}},
            .gpu = {"three-kernels", "cub-scan", "scan"},
            .limit = Limit{Ceiling::copy, benchmark_layers * (sizeof(float) + sizeof(double))},
            .targets = {{"scan", "cub-scan", 1 / 1.25}}};
}

}  // namespace

std::vector<Benchmark> benchmarks() {
    std::vector<Benchmark> all;
    // The sizes of the paper's Table 1. Its host array is pinned.
    int exponent = 4;
    for (std::size_t layers = 10'000; layers <= benchmark_layers; layers *= 10, ++exponent) {
        all.push_back(
            melting(fmt::format("1e{}-with-transfers", exponent), layers, Place::pinned, "paper-method"));
        all.push_back(melting(fmt::format("1e{}-on-the-card", exponent), layers, Place::device, "reduction"));
    }
    for (Benchmark& benchmark : all) benchmark.set = "paper";
    all.insert(all.end(), {layer_times(), reduction(), scan()});
    return all;
}

}  // namespace warplab::melting_lesson
