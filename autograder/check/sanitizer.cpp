#include "check/sanitizer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "check/sanitizer_log.hpp"
#include "machine/doctor.hpp"
#include "system/parallel.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

// initcheck is left out: it also reports garbage that is read and never used, which right code may do.
constexpr std::array tools{"memcheck", "racecheck", "synccheck"};
constexpr double slowdown = 3;

/// One tool on every `stride`th case from `first` on.
struct ToolRun {
    std::string tool;
    std::size_t first = 0;
    std::size_t stride = 1;
};

std::vector<ToolRun> runs_for(const Trial& trial, std::size_t cases) {
    std::vector<ToolRun> runs;
    for (const std::string tool : tools) {
        // racecheck takes many times as long as the others, and most of that on one core.
        const std::size_t parts =
            tool == "racecheck" ? std::clamp<std::size_t>(std::min(trial.jobs / 2, cases), 1, 4) : 1;
        for (std::size_t part = 0; part < parts; ++part) runs.push_back({tool, part, parts});
    }
    return runs;
}

struct ToolResult {
    std::optional<Finding> finding;
    std::size_t cases_passed = 0;      ///< Those that it leaves to another run count as passed.
    std::optional<Diagnosis> failure;  ///< The tool's own.
};

ToolResult run_tool(const Trial& trial, const ToolRun& run, std::size_t cases) {
    Limits limits = trial.exercise.limits;
    limits.time *= slowdown;
    const Words launcher{trial.backend.sanitizer.value().string(),
                         "--tool",
                         run.tool,
                         "--print-limit",
                         "4",
                         "--report-api-errors",
                         "no",
                         "--show-backtrace",
                         "device"};
    Worker worker(trial.program, {limits, launcher, {}, false});
    const auto read_log = [&] {
        return read_sanitizer_log(worker.output(), trial.program,
                                  [&](std::uint64_t address) { return worker.is_host_array(address); });
    };
    ToolResult result{.cases_passed = run.first};
    std::string input;
    try {
        for (; result.cases_passed < cases; result.cases_passed += run.stride) {
            Call call = trial.small_case(result.cases_passed);
            input = call.description;
            worker.run(call);
            if (read_log()) break;
        }
    } catch (const Rejection&) {
        // The tool ends a kernel at its first fault, and the log says why.
    }
    worker.close();
    result.cases_passed = std::min(result.cases_passed, cases);
    result.finding = read_log();
    if (result.finding) result.finding->input = input;
    result.failure = explain_sanitizer_failure(worker.output());
    return result;
}

}  // namespace

void run_sanitizer(const Trial& trial, std::size_t cases, std::vector<std::string>& notes) {
    if (!trial.backend.sanitizer) {
        notes.emplace_back(
            "compute-sanitizer is not installed, so races and stray reads may have gone unseen.");
        return;
    }
    const std::vector<ToolRun> runs = runs_for(trial, cases);
    std::vector<ToolResult> results(runs.size());
    in_parallel(runs.size(), runs.size(), [&](std::size_t i) {
        try {
            results.at(i) = run_tool(trial, runs.at(i), cases);
        } catch (const MachineError& error) {
            results.at(i).failure = explain_sanitizer_failure(error.what());  // It has passed no case.
        }
    });
    std::stable_sort(results.begin(), results.end(), [](const ToolResult& a, const ToolResult& b) {
        return a.cases_passed < b.cases_passed;
    });
    for (const ToolResult& result : results) {
        if (result.finding) throw Rejection(*result.finding);
    }
    for (const ToolResult& result : results) {
        if (!result.failure) continue;
        notes.push_back(result.failure->detail + "\n" + replace_all(result.failure->cure, "\n", " "));
        return;
    }
    if (results.front().cases_passed < cases) {
        notes.push_back(fmt::format("compute-sanitizer got through only {} of {} small cases.",
                                    results.front().cases_passed, cases));
    }
}

}  // namespace warplab
