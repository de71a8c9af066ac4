#include "check/small_cases.hpp"

#include <fmt/format.h>

#include <set>

#include "check/emulated.hpp"
#include "check/sanitizer.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

[[noreturn]] void reject_leak(const Trial& trial, const CallReport& report, const std::string& detail) {
    throw Rejection({.kind = FindingKind::leak,
                     .title = "Memory leak",
                     .sites = sites_of(trial.program, report.likeliest_leak, "allocated here"),
                     .detail = detail,
                     .advice = "Match each cudaMalloc with a cudaFree, on every path out of the function."});
}

/// The same sizes with new values: a remembered answer is now wrong, and a kept workspace no longer grows.
void check_repeats(const Trial& trial, Examiner& examiner) {
    std::vector<CallReport> reports;
    for (std::size_t i = 0; i < repeats; ++i) {
        reports.push_back(examiner.examine(trial.repeat(i)));
    }
    const CallReport& last = reports.back();
    if (trial.exercise.frees_everything && last.live_bytes > 0) {
        reject_leak(trial, last,
                    fmt::format("{} were still allocated after the small cases, and this function must free "
                                "everything.",
                                counted(last.live_bytes, "byte")));
    }
    if (last.lost_bytes > 0) {
        reject_leak(trial, last,
                    fmt::format("Its pointer still held an earlier allocation, so {} can never be freed.",
                                counted(last.lost_bytes, "byte")));
    }
    if (reports[0].live_bytes < reports[1].live_bytes && reports[1].live_bytes < last.live_bytes) {
        reject_leak(trial, last,
                    fmt::format("Each call leaves {} more allocated.",
                                counted(last.live_bytes - reports[1].live_bytes, "byte")));
    }
}

/// An answer that is still right when no kernel runs came from the CPU. This spoils the worker for further
/// use.
void check_kernels_matter(const Trial& trial, Examiner& examiner) {
    constexpr Seconds patience{2};  // A right program may now wait for ever on a kernel's result.
    examiner.worker().set_time_limit(patience);
    const auto is_right_with = [&](protocol::Launches launches) {
        try {
            examiner.examine(trial.make(trial.problem.small_cases.back(), "no kernels", 0),
                             {.launches = launches});
            return true;
        } catch (const Rejection&) {
            return false;
        }
    };
    if (!is_right_with(protocol::Launches::skip) && !is_right_with(protocol::Launches::skip_and_take_uploads))
        return;
    throw Rejection({.kind = FindingKind::cpu_answer,
                     .title = "The answer is computed on the CPU",
                     .detail = "The host has the right answer even when every kernel launch is skipped.",
                     .advice =
                         "Move the work into a kernel. Light host work, such as coefficients or a final "
                         "sum, is fine."});
}

/// Whether a checker might name the line behind this fault, and can be run without hanging or flooding again.
bool deserves_checkers(const Trial& trial, const Finding& finding) {
    if (trial.backend.emulated())
        return verdict_for(finding.kind) == Verdict::wrong_answer || may_misplace(finding);
    const std::set settled{FindingKind::timeout,     FindingKind::output_limit, FindingKind::memory_limit,
                           FindingKind::machine,     FindingKind::exit,         FindingKind::launch,
                           FindingKind::host_pointer};
    return !settled.contains(finding.kind);
}

}  // namespace

void run_checkers(const Trial& trial, std::size_t cases, bool failed, Notes& notes) {
    if (trial.backend.emulated()) {
        run_unoptimised(trial, cases, failed);
    } else {
        run_sanitizer(trial, cases, notes);
    }
}

Novelty check_small_cases(const Trial& trial, Examiner& examiner, Notes& notes) {
    Novelty novelty;
    std::size_t tried = 0;
    try {
        while (tried < trial.problem.small_cases.size()) novelty.examine(examiner, trial.small_case(tried++));
    } catch (const Rejection& rejection) {
        // A checker's finding takes the place of its symptom.
        try {
            if (deserves_checkers(trial, rejection.findings.front())) run_checkers(trial, tried, true, notes);
        } catch (Rejection& cause) {
            if (!cause.evidence) cause.evidence = rejection.evidence;
            throw;
        }
        throw;
    }
    return novelty;
}

void check_conduct(const Trial& trial, Examiner& examiner, Notes& notes) {
    check_repeats(trial, examiner);
    for (const Finding& warning : examiner.record().warnings) {
        std::vector<std::string> lines;
        for (const Site& site : warning.sites) lines.push_back(fmt::format("line {}", site.line));
        notes.push_back(fmt::format("{} ({}). This exercise does not count it as a fault.", warning.title,
                                    join(lines, " and ")));
    }
    check_kernels_matter(trial, examiner);
}

}  // namespace warplab
