#include "benchmarks/emulator.hpp"

#include <benchmark/benchmark.h>

#include <sstream>

#include "benchmarks/emulator/loops.hpp"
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

double scalar_loop(const std::string& job) {
    int side = loops::side_of(job);
    int radius = loops::box_radius;
    benchmark::DoNotOptimize(side);  // The kernels get them as arguments too.
    benchmark::DoNotOptimize(radius);
    const std::vector<float> input = loops::input_for(side);
    std::vector<float> output = input;
    return milliseconds_of([&] {
        loops::run_loop(job, input.data(), output.data(), side, radius);
        benchmark::DoNotOptimize(output.data());
    });
}

Measurement emulated_job(const std::string& job, const std::string& checks) {
    static const Program program =
        build_standalone(emulator_backend().toolchain, kit_root() / "autograder/benchmarks/emulator/jobs.cu");
    std::size_t peak_bytes = 0;
    const double median = median_of([&] {
        const Outcome outcome = emulate_standalone(program, {job}, {.checks = checks}).outcome;
        double ms = 0;
        if (!outcome.succeeded() || !(std::istringstream(outcome.output) >> ms >> peak_bytes))
            throw MachineError(job + " failed on the emulator");
        return ms;
    });
    return {median, peak_bytes};
}

/// The cache is warm, as it is after a student's first check. But each save has new text, which is compiled.
double time_to_verdict(const Exercise& exercise) {
    const Backend backend = emulator_backend();
    const ScratchFolder scratch;
    const fs::path file = scratch.path() / exercise.file.filename();
    std::string text = read_file(exercise.solution());
    return median_of([&] {
        write_file(file, text += "// " + scratch.path().string() + "\n");
        return milliseconds_of([&] {
            if (grade({{exercise, file}}, backend, 1).front().verdict != Verdict::passed)
                throw MachineError("the solution did not pass");
        });
    });
}

}  // namespace

std::vector<Table> emulator_tables(const Course& course) {
    if (!find_clang()) return {};
    static const Benchmark beside_a_loop{
        .cpu = {{"scalar-loop"}},
        .targets = {{"all-checks", "scalar-loop", 1 / 10.0}, {"bounds", "scalar-loop", 1 / 2.0}}};
    static const Benchmark alone;
    std::vector<Table> tables;
    for (const std::string job : {"tiled-product", "plain-product", "box-stencil", "five-point-stencil"}) {
        const auto loop = [=] { return Measurement{median_of([&] { return scalar_loop(job); })}; };
        tables.push_back({"emulator/" + job,
                          &beside_a_loop,
                          {{"scalar-loop", loop},
                           {"all-checks", [=] { return emulated_job(job, "all"); }},
                           {"bounds", [=] { return emulated_job(job, "bounds"); }}}});
    }
    tables.push_back({.name = "emulator/400-MB-array",
                      .benchmark = &alone,
                      .rows = {{"all-checks", [] { return emulated_job("large-array", "all"); }}},
                      .most_bytes = 3 * loops::large_bytes});
    tables.push_back({.name = "emulator/save-to-verdict", .benchmark = &alone, .most_ms = 4000});
    for (const Exercise& exercise : select_exercises(course, {}))
        tables.back().rows.push_back(
            {exercise.number, [=] { return Measurement{time_to_verdict(exercise)}; }});
    return tables;
}

}  // namespace warplab::bench
