#include "check/remarks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "check/ignored_errors.hpp"
#include "compile/own_sources.hpp"
#include "compile/warnings.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

void lead_with_missing_return(const CompilerWarning& warning, std::vector<Finding>& findings) {
    const std::set garbage{FindingKind::uninitialised, FindingKind::not_a_number};
    const std::set others{FindingKind::mismatch,    FindingKind::unwritten,     FindingKind::crash,
                          FindingKind::timeout,     FindingKind::out_of_bounds, FindingKind::cuda_error,
                          FindingKind::stale_answer};
    if (findings.empty()) return;
    // Where only some paths lack it, they may never be taken, so it takes garbage to bear it out.
    const bool on_some_paths = warning.text.ends_with("in all control paths");
    if (!garbage.contains(findings.front().kind) &&
        (on_some_paths || !others.contains(findings.front().kind)))
        return;
    for (Finding& symptom : findings) {
        if (garbage.contains(symptom.kind)) symptom.advice.clear();
    }
    Finding cause{.kind = findings.front().kind,
                  .title = "A function can end without a return",
                  .sites = {warning.site},
                  .advice =
                      "Its caller then gets garbage. End every path with `return` and a value, or "
                      "make the function void."};
    cause.sites.front().action = "it ends here";
    findings.insert(findings.begin(), cause);
}

void note_ignored_errors(const Program& program, std::vector<std::string>& notes) {
    const std::vector<IgnoredCall> calls = ignored_errors(own_sources(program));
    if (calls.empty()) return;
    notes.push_back(fmt::format(
        "{}:{}: the result of {} is not checked{}. A CUDA call reports a failure only there, and the program "
        "runs on. Wrap each call in CUDA_CHECK.",
        display_path(program.shown), calls.front().line, calls.front().name,
        calls.size() > 1 ? ", nor that of " + counted(calls.size() - 1, "other call") : ""));
}

}  // namespace

void add_remarks(const Program& program, Result& result) {
    std::vector<CompilerWarning> warnings = warnings_of(program);
    if (!warnings.empty() && warnings.front().is_missing_return())
        lead_with_missing_return(warnings.front(), result.findings);
    std::erase_if(warnings, [&](const CompilerWarning& warning) {
        return std::any_of(result.findings.begin(), result.findings.end(),
                           [&](const Finding& finding) { return finding.detail == warning.text; });
    });
    for (const std::string& line : describe_warnings(warnings)) result.notes.push_back(line);
    if (result.exercise.checks_errors) note_ignored_errors(program, result.notes);
}

}  // namespace warplab
