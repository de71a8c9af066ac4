// Each program lists its scenarios as `// Right: NAME`, `// Wrong: NAME KIND PHRASES` or, for a warning,
// `// Warned: NAME KIND PHRASES`. The finding must hold each of the phrases, which `|` separates, and none
// that begins with `!`. A line that it must name ends in `// <- NAME`. Run again with `cured` set, a scenario
// follows the finding's advice, and nothing may be found.
#include <algorithm>

#include "catch.hpp"
#include "emulated.hpp"
#include "system/text.hpp"

using namespace warplab;

namespace {

struct Scenario {
    std::string heading;
    std::string name;
    std::string kind;
    std::vector<std::string> phrases;
};

bool names_marked_lines(const Finding& finding, const std::vector<std::string>& lines,
                        const std::string& scenario) {
    const Pattern mark("// <-( \\S+)* " + scenario + "( |$)");
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const auto is_here = [&](const Site& site) { return site.line == static_cast<int>(i + 1); };
        if (mark.find_in(lines[i]) && std::none_of(finding.sites.begin(), finding.sites.end(), is_here))
            return false;
    }
    return true;
}

bool is_worded_as(const Finding& finding, const std::vector<std::string>& phrases) {
    std::string text = finding.title + "\n" + finding.detail + "\n" + finding.advice;
    for (const Site& site : finding.sites) text += "\n" + site.action;
    return std::ranges::all_of(phrases, [&](const std::string& padded) {
        const std::string_view phrase = trim(padded);
        const bool forbidden = phrase.starts_with('!');
        return (text.find(phrase.substr(forbidden ? 1 : 0)) == std::string::npos) == forbidden;
    });
}

bool is_silent(const Execution& run) {
    return run.record.errors.empty() && run.record.warnings.empty() && run.outcome.succeeded();
}

/// As in a check, the unoptimised build has the last word on unset variables and on a bad access's line.
Execution emulate(const Program& program, const std::vector<std::string>& arguments, std::uint64_t schedule) {
    constexpr std::uint64_t budget = 1'000'000;
    Execution run = emulate_standalone(program, arguments, {schedule, budget});
    if (!is_silent(run) && (run.record.errors.empty() || !may_misplace(run.record.errors[0]))) return run;
    Execution unoptimised = emulate_standalone(program, arguments, {schedule, 4 * budget, "values", true});
    return is_silent(unoptimised) ? std::move(run) : std::move(unoptimised);
}

/// What went wrong, or nothing.
std::string try_scenario(const Program& program, const Scenario& scenario,
                         const std::vector<std::string>& lines) {
    constexpr std::uint64_t schedules = 3;
    const bool is_right = scenario.heading == "Right";
    const bool warns = scenario.heading == "Warned";
    for (std::uint64_t schedule = 0; schedule < schedules; ++schedule) {
        const Execution run = emulate(program, {scenario.name}, schedule);
        const std::vector<Finding>& found = warns ? run.record.warnings : run.record.errors;
        const bool is_found = !found.empty() && found[0].kind_name() == scenario.kind &&
                              is_worded_as(found[0], scenario.phrases) &&
                              names_marked_lines(found[0], lines, scenario.name) &&
                              (!warns || run.record.errors.empty());
        if (is_right ? !is_silent(run) : !is_found)
            return fmt::format("schedule {}: {}", schedule, describe(run));
    }
    if (is_right) return "";
    const Execution cured = emulate(program, {scenario.name, "cured"}, 0);
    return is_silent(cured) ? "" : "cured: " + describe(cured);
}

std::string run_scenarios(const Program& program) {
    const Pattern heading(R"(^// (Wrong|Warned|Right): (\S+) ?(\S*) ?(.*))");
    const std::vector<std::string> lines = split(program.text, '\n');
    std::string failures;
    for (const std::string& line : lines) {
        const auto match = heading.find_in(line);
        if (!match) continue;
        const std::string failure = try_scenario(
            program, {match->at(1), match->at(2), match->at(3), split(match->at(4), '|')}, lines);
        if (!failure.empty()) failures += fmt::format("{}, {}", line, failure);
    }
    return failures;
}

}  // namespace

TEST_CASE(
    "wrong programs are reported on the right line, the advice cures them, and right ones are not reported") {
    if (const auto failures = failures_in("faults/programs", run_scenarios)) CHECK(*failures == "");
}
