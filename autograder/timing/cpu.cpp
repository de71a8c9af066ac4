#include "timing/cpu.hpp"

#include <fmt/format.h>
#include <omp.h>

#include <numeric>
#include <sstream>

#include "system/cache.hpp"
#include "system/text.hpp"
#include "timing/statistics.hpp"

namespace warplab {
namespace {

double median_ms(const Baseline& baseline, const Call& call, int threads) {
    constexpr std::size_t most_runs = 5;
    constexpr double enough_ms = 700;
    std::vector<double> runs;
    while (runs.size() < most_runs && std::accumulate(runs.begin(), runs.end(), 0.0) < enough_ms) {
        Call fresh = call;  // A baseline may update its arrays.
        runs.push_back(time_on_cpu(baseline, fresh, threads));
    }
    return quartiles_of(runs).median;
}

}  // namespace

int cpu_cores() {
    return omp_get_max_threads();
}

std::string cpu_model() {
    for (const std::string& line : split(read_file("/proc/cpuinfo"), '\n')) {
        if (line.starts_with("model name")) return std::string(trim(line.substr(line.find(':') + 1)));
    }
    return "unnamed CPU";
}

double time_on_cpu(const Baseline& baseline, Call& call, int threads) {
    const auto start = std::chrono::steady_clock::now();
    baseline(call, threads);
    return Seconds(std::chrono::steady_clock::now() - start).count() * 1e3;
}

CpuTimes baseline_times(const Exercise& exercise, const Problem& problem) {
    const Workload& timed = problem.timed;
    CpuTimes times{.cores = cpu_cores(), .scaled = static_cast<bool>(timed.slice)};
    const std::string key = fmt::format("{} {} {} {} {} {}", cpu_model(), times.cores, __VERSION__,
                                        exercise.name, folder_fingerprint(exercise.lesson_folder()),
                                        folder_fingerprint(kit_root() / "autograder" / "lesson"));
    const auto measure = [&] {
        Random random(0);
        const Call call = times.scaled ? timed.slice(random) : timed.make(random);
        const double one_core = median_ms(problem.baseline, call, 1) * timed.slice_factor;
        const double all_cores = median_ms(problem.baseline, call, times.cores) * timed.slice_factor;
        return fmt::format("{} {}", one_core, all_cores);
    };
    std::istringstream(cached("baseline", key, measure)) >> times.one_core_ms >> times.all_cores_ms;
    return times;
}

}  // namespace warplab
