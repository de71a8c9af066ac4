#include "benchmarks/emulator.hpp"

#include <benchmark/benchmark.h>

#include "check/grade.hpp"
#include "emulation/standalone.hpp"

namespace warplab::bench {
namespace {

template <class Work>
double milliseconds_of(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// The textbook's three loops, which the compiler may not vectorise because that would reorder the sum.
double scalar_product() {
    constexpr std::size_t side = 256;
    std::vector<float> a(side * side, 1.5F), b = a, c = a;
    benchmark::DoNotOptimize(a.data());
    benchmark::DoNotOptimize(b.data());
    return milliseconds_of([&] {
        for (std::size_t i = 0; i < c.size(); ++i) {
            float sum = 0;
            for (std::size_t k = 0; k < side; ++k) sum += a[i / side * side + k] * b[k * side + i % side];
            c[i] = sum;
        }
        benchmark::DoNotOptimize(c.data());
    });
}

double emulated_product() {
    const Program program = build_standalone(emulator_backend().toolchain,
                                             kit_root() / "autograder/benchmarks/emulator/tiled-product.cu");
    return median_of([&] {
        const Outcome outcome = emulate_standalone(program, {}, {.checks = "all"}).outcome;
        if (!outcome.succeeded()) throw MachineError("the emulated product failed");
        return std::stod(outcome.output);
    });
}

/// Compiling is included. Only the worker's own object is cached, as it is after a student's first check.
double time_to_verdict(const Exercise& exercise) {
    const Backend backend = emulator_backend();
    return median_of([&] {
        return milliseconds_of([&] {
            if (grade({{exercise, exercise.solution()}}, backend, 1).front().verdict != Verdict::passed)
                throw MachineError("the solution did not pass");
        });
    });
}

}  // namespace

std::vector<Table> emulator_tables(const Course& course) {
    if (!find_clang()) return {};
    static const Benchmark product{.cpu = {{"scalar-loop"}},
                                   .targets = {{"all-checks", "scalar-loop", 1 / 50.0}}};
    static const Benchmark untargeted;
    Table verdicts{"emulator/save-to-verdict", &untargeted};
    for (const Exercise& exercise : select_exercises(course, {}))
        verdicts.rows.push_back({exercise.number, [=] { return Measurement{time_to_verdict(exercise)}; }});
    return {{"emulator/tiled-product",
             &product,
             {{"scalar-loop", [] { return Measurement{median_of(scalar_product)}; }},
              {"all-checks", [] { return Measurement{emulated_product()}; }}}},
            verdicts};
}

}  // namespace warplab::bench
