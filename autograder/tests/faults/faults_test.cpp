// Each program lists its scenarios as `// Wrong: NAME KIND [WORD]` and `// Right: NAME`. The finding's advice
// must hold the word, and a line that the finding must name ends in `// <- NAME`.
#include <algorithm>

#include "catch.hpp"
#include "emulated.hpp"
#include "system/text.hpp"

using namespace warplab;

namespace {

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

std::string run_scenarios(const Program& program) {
    const Pattern heading(R"(^// (Wrong|Right): (\S+) ?(\S*) ?(\S*))");
    const std::vector<std::string> lines = split(program.text, '\n');
    std::string failures;
    for (const std::string& line : lines) {
        const auto match = heading.find_in(line);
        for (std::uint64_t schedule = 0; match && schedule < 3; ++schedule) {
            const std::string& scenario = match->at(2);
            const auto emulate = [&](bool unoptimised) {
                return emulate_standalone(program, {scenario},
                                          {schedule, 4'000'000, unoptimised ? "values" : "all", unoptimised});
            };
            const auto is_clean = [](const Execution& each) {
                return each.record.errors.empty() && each.outcome.succeeded();
            };
            const auto is_found = [&](const Execution& each) {
                const std::vector<Finding>& errors = each.record.errors;
                return !errors.empty() && errors[0].kind_name() == match->at(3) &&
                       errors[0].advice.find(match->at(4)) != std::string::npos &&
                       names_marked_lines(errors[0], lines, scenario);
            };
            // As in a check, the unoptimised build has the last word on unset variables and on a bad access's
            // line.
            const bool right = match->at(1) == "Right";
            Execution run = emulate(false);
            if (is_clean(run) || match->at(3) == "out-of-bounds") {
                const Execution unoptimised = emulate(true);
                if (!is_clean(unoptimised)) run = unoptimised;
            }
            const bool as_expected = right ? is_clean(run) : is_found(run);
            if (as_expected) continue;
            failures += fmt::format("{}, schedule {}: {}", line, schedule, describe(run));
            break;
        }
    }
    return failures;
}

}  // namespace

TEST_CASE("wrong programs are reported on the right line, and right ones are not reported") {
    if (const auto failures = failures_in("faults/programs", run_scenarios)) CHECK(*failures == "");
}
