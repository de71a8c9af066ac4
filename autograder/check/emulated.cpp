#include "check/emulated.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "system/text.hpp"

namespace warplab {
namespace {

GateReading read_gate(const Gate& gate, const Profile& profile, const CountedCase& counted) {
    const std::string unit = label_of(gate.counter);
    const double total = profile.totals.at(gate.counter);
    if (!gate.per_item) return {gate.counter, unit, total, gate.at_most};
    return {gate.counter, unit + " per " + counted.item, total / counted.items, gate.at_most};
}

std::vector<Site> worst_line(const Profile& profile, Counter counter) {
    const auto value = [&](const LineCounts& line) {
        return line.counts.contains(counter) ? line.counts.at(counter) : 0;
    };
    const auto worst = std::max_element(profile.lines.begin(), profile.lines.end(),
                                        [&](const auto& a, const auto& b) { return value(a) < value(b); });
    if (worst == profile.lines.end() || value(*worst) == 0) return {};
    Site site = worst->site;
    site.action = fmt::format("{:.0f}% of them", 100 * value(*worst) / profile.totals.at(counter));
    return {site};
}

}  // namespace

bool is_tiny(const Call& call) {
    constexpr std::size_t most_elements = 2100;  // Unoptimised code takes ten times as many instructions.
    return std::ranges::all_of(call.buffers,
                               [](const Buffer& buffer) { return buffer.elements() <= most_elements; });
}

bool holds_unoptimised(const Finding& finding) {
    // A racing read may be one that no result depends on, and that every compiler drops.
    const auto writes = [](const Site& site) { return site.action.find("writes") != std::string::npos; };
    if (finding.kind == FindingKind::race) return std::ranges::all_of(finding.sites, writes);
    return finding.kind == FindingKind::uninitialised || finding.kind == FindingKind::barrier ||
           may_misplace(finding);
}

void run_unoptimised(const Trial& trial, std::size_t cases, bool failed) {
    Examiner examiner = trial.examiner(unoptimised_settings());
    try {
        for (std::size_t i = 0; i < cases; ++i) {
            Call call = trial.small_case(i);
            if (is_tiny(call) || (failed && i + 1 == cases)) examiner.examine(std::move(call));
        }
    } catch (const Rejection& rejection) {
        if (holds_unoptimised(rejection.findings.front())) throw;
    }
}

Counted count(const Trial& trial) {
    Call call = trial.counted_case();
    const std::string input = call.description;
    Examiner examiner = trial.examiner({.checks = "bounds", .counting = true});
    examiner.examine(std::move(call));
    return {input, examiner.record().profile.value(), examiner.worker().usage().value()};
}

std::optional<Finding> read_gates(const Trial& trial, const Counted& counted, Result& result) {
    const Profile& profile = counted.profile;
    if (!trial.exercise.gates.empty()) result.counted_input = counted.input;
    std::optional<Finding> miss;
    for (const Gate& gate : trial.exercise.gates) {
        const GateReading& reading =
            result.gates.emplace_back(read_gate(gate, profile, trial.problem.counted));
        if (reading.value * result.efficiency <= reading.limit) continue;
        result.efficiency = reading.limit / reading.value;
        miss = Finding{FindingKind::speed,
                       fmt::format("Right, but {}: {}, and at most {} pass", reading.unit,
                                   figure(reading.value), figure(reading.limit)),
                       "",
                       worst_line(profile, gate.counter),
                       "",
                       gate.advice};
    }
    return miss;
}

bool is_over_budget(const Finding& finding) {
    return finding.kind == FindingKind::timeout && finding.title.ends_with("warp instructions");
}

}  // namespace warplab
