#include "trace/cases.hpp"

#include <fmt/format.h>

#include "check/emulated.hpp"
#include "check/wide.hpp"
#include "system/parallel.hpp"

namespace warplab {
namespace {

/// Calls that a check puts to one worker, each with its number.
struct Series {
    EmulatorSettings settings;
    std::vector<std::pair<std::size_t, Call>> calls;

    [[nodiscard]] TracedCase up_to(std::size_t last, bool alone) const {
        TracedCase chosen{calls[last].first, settings};
        for (std::size_t i = alone ? last : 0; i <= last; ++i) chosen.calls.push_back(calls[i].second);
        return chosen;
    }
};

/// In the order of a check: the small cases and their repeats, the tiny ones unoptimised, and the wide ones.
std::array<Series, 3> series_of(const Trial& trial) {
    const Problem& problem = trial.problem;
    Series small;
    Series tiny{unoptimised_settings()};
    Series wide{wide_settings("all")};
    std::size_t number = 0;
    for (std::size_t i = 0; i < problem.small_cases.size(); ++i) {
        const auto& added = small.calls.emplace_back(++number, trial.small_case(i));
        if (is_tiny(added.second)) tiny.calls.push_back(added);
    }
    for (std::size_t i = 0; i < repeats; ++i) small.calls.emplace_back(0, trial.repeat(i));
    for (std::size_t i = 0; i < problem.wide_cases.size(); ++i)
        wide.calls.emplace_back(++number, trial.wide_case(i));
    return {small, tiny, wide};
}

std::optional<TracedCase> first_failure(const Trial& trial, const Series& series) {
    Examiner examiner = trial.examiner(series.settings);
    for (std::size_t i = 0; i < series.calls.size(); ++i) {
        try {
            examiner.examine(series.calls[i].second);
        } catch (const Rejection& rejection) {
            const Finding& finding = rejection.findings.front();
            const bool counts = series.settings.unoptimised
                                    ? holds_unoptimised(finding)
                                    : !series.settings.varied || !is_over_budget(finding);
            return counts ? std::optional(series.up_to(i, false)) : std::nullopt;
        }
    }
    return std::nullopt;
}

}  // namespace

TracedCase find_case(const Trial& trial) {
    const std::array<Series, 3> all = series_of(trial);
    if (auto failure = first_failure(trial, all[0])) return *failure;
    std::array<std::optional<TracedCase>, 2> failures;
    in_parallel(failures.size(), trial.jobs,
                [&](std::size_t i) { failures.at(i) = first_failure(trial, all.at(i + 1)); });
    for (const auto& failure : failures) {
        if (failure) return *failure;
    }
    constexpr std::size_t enough_elements = 100;  // For more than one warp to have work.
    std::size_t shown = 0;
    while (shown + 1 < trial.problem.small_cases.size() &&
           all[0].calls[shown].second.elements() < enough_elements)
        ++shown;
    return all[0].up_to(shown, true);
}

TracedCase numbered_case(const Trial& trial, std::size_t number) {
    std::string list;
    for (const Series& series : series_of(trial)) {
        for (std::size_t i = 0; i < series.calls.size() && !series.settings.unoptimised; ++i) {
            const auto& [own, call] = series.calls[i];
            if (own == number) return series.up_to(i, true);
            if (own != 0) list += fmt::format("\n{:>4}  {}", own, call.description);
        }
    }
    throw InputError(fmt::format("{} has no case {}. Its cases are:{}", trial.exercise.number, number, list));
}

TracedRun run_case(const Trial& trial, const TracedCase& chosen, TraceWay way) {
    const std::size_t first = way.unoptimised ? chosen.calls.size() - 1 : 0;
    way.focus.measurement = chosen.calls.size() - first;
    Examiner examiner = trial.examiner(way.applied_to(chosen.settings));
    TracedRun run;
    CaseEvidence evidence;
    std::size_t printed_before = 0;
    try {
        for (std::size_t i = first; i < chosen.calls.size(); ++i) {
            printed_before = examiner.worker().output().size();
            examiner.examine(chosen.calls[i]);
        }
        evidence = examiner.latest();
        run.findings = examiner.record().warnings;
    } catch (const Rejection& rejection) {
        if (!rejection.evidence) throw;
        evidence = *rejection.evidence;
        run.findings = rejection.findings;
        run.has_failed = true;
    }
    run.printed = with_real_names(trial.program, examiner.worker().output().substr(printed_before));
    run.arguments = review_arrays(trial.problem, evidence);
    run.read_trace(examiner.record());
    return run;
}

}  // namespace warplab
