// Ties each exercise to its cases, and lists the benchmarks.
#include "application.hpp"
#include "baseline.hpp"
#include "cases.hpp"
#include "judge.hpp"
#include "lesson/registry.hpp"
#include "oracle.hpp"

namespace warplab::vector_lesson {
namespace {

Problem problem(Place place, std::size_t timed_n, int timed_terms, const Baseline& baseline,
                const CountedCase& counted) {
    return {small_cases(place),
            large_cases(place),
            workload(timed_n, timed_terms, place),
            judge,
            baseline,
            counted,
            wide_cases(place),
            {{{"n", 1 << 26}, {"terms", max_terms}}}};
}

std::map<std::string, Problem> problems() {
    constexpr std::size_t long_n = 24'000'001;
    // As long as the timed case, so that a chunk size that suits a card makes several chunks here too.
    const CountedCase copies = counted_case(long_n, 1, Place::pinned);
    const CountedCase sines = counted_case(100'003, max_terms, Place::device);
    return {
        {"first-kernel",
         problem(Place::device, 4'000'037, 100, sum_terms, counted_case(20'003, 10, Place::device))},
        {"host-and-device",
         problem(Place::host, 4'000'037, 100, sum_terms, counted_case(20'003, 10, Place::host))},
        // Overlap gains most when the kernel and the upload take about as long, and 200 terms are near that.
        // The arrays are long so that the copies outweigh cudaMalloc and cudaFree.
        {"streams", problem(Place::pinned, long_n, 200, sum_terms, copies)},
        // With fewer terms, a card whose memory is slow would hide a loop of __sinf behind its loads.
        {"less-work", problem(Place::device, long_n, max_terms, sum_by_identity, sines)},
    };
}

std::vector<Benchmark> benchmarks() {
    constexpr std::size_t n = 1 << 26;
    constexpr int terms = 100;
    constexpr double array_bytes = n * sizeof(float);
    return {
        {
            .name = "on-device",
            .entry = "sine_sum",
            .workload = workload(n, terms, Place::device),
            .judge = judge,
            .cpu = {{"cpu", sum_terms}, {"cpu-identity", sum_by_identity}},
            .gpu = {"first-kernel", "fast-sine", "less-work", "torch-compile"},
            .limit = Limit{Ceiling::copy, 3 * array_bytes},
            .targets = {{"less-work", "limit", 0.9}},
        },
        {
            .name = "with-transfers",
            .entry = "sine_sum_host",
            .workload = workload(n, terms, Place::pinned),
            .judge = judge,
            .cpu = {{"cpu", sum_terms}, {"cpu-identity", sum_by_identity}},
            .gpu = {"host-and-device", "streams"},
            .limit = Limit{Ceiling::upload, 2 * array_bytes},
            .targets = {{"streams", "limit", 0.8}},
        },
    };
}

const Registration registration("01-vector", [] {
    return LessonCode{problems(), benchmarks(), application()};
});

}  // namespace
}  // namespace warplab::vector_lesson
