#include "trace/closeness.hpp"

#include <algorithm>

#include "check/emulated.hpp"

namespace warplab {
namespace {

constexpr std::uint64_t most_threads_in_block = 1024;

bool is_about_order(const Finding& finding) {
    return finding.kind == FindingKind::race || finding.kind == FindingKind::stream_order;
}

std::set<int> lines_of(const Finding& finding) {
    std::set<int> lines;
    for (const Site& site : finding.sites) lines.insert(site.line);
    return lines;
}

bool ends_alike(const TracedRun& optimised, const TracedRun& plain) {
    if (!plain.has_failed) return !optimised.has_failed && optimised.launches.size() == plain.launches.size();
    const Finding& found = plain.findings.front();
    if (!optimised.has_failed) return holds_unoptimised(found);
    const Finding& wanted = optimised.findings.front();
    if (verdict_for(wanted.kind) == Verdict::wrong_answer && holds_unoptimised(found)) return true;
    return found.kind == wanted.kind &&
           (found.kind != FindingKind::race || lines_of(found) == lines_of(wanted));
}

/// Without the optimiser a float4 is moved in pieces, and a picture of those would mislead.
bool suits_plain_build(const TracedRun& run) {
    constexpr std::uint64_t most_instructions = 1'000'000;
    if (run.launches.empty() || run.launches.back().at("moment") > most_instructions ||
        run.has_more_operations)
        return false;
    return std::none_of(run.launches.begin(), run.launches.end(), [](const Json& launch) {
        const Json& accesses = launch.at("accesses");
        return std::any_of(accesses.begin(), accesses.end(), [](const Json& access) {
            return access.contains("sectors") && access.at("size") > sizeof(double);
        });
    });
}

bool lacks_steps(const Json& block) {
    return block.at("cut") == true || block.at("thinned") == true;
}

bool is_whole(const TracedRun& run, std::int64_t launch, std::uint64_t block) {
    for (const Json& each : run.launches) {
        if (each.at("number") != launch) continue;
        for (const Json& recorded : each.at("blocks")) {
            if (recorded.at("number") == block) return !lacks_steps(recorded);
        }
    }
    return false;
}

bool leaves_blocks_out(const TracedRun& run) {
    return std::any_of(run.launches.begin(), run.launches.end(), [](const Json& launch) {
        const std::array<std::size_t, 3> grid = launch.at("grid");
        const Json& blocks = launch.at("blocks");
        return blocks.size() < grid[0] * grid[1] * grid[2] ||
               std::any_of(blocks.begin(), blocks.end(), lacks_steps);
    });
}

/// The address of the first wrong element of an output, or 0.
std::uint64_t first_wrong_address(const TracedRun& run) {
    for (const ReviewedArray& output : run.arguments) {
        const auto index = output.first_fault();
        if (!index || !output.actual) continue;
        for (const Json& launch : run.launches) {
            for (const Json& array : launch.at("arrays")) {
                if (array.at("subject").at("name") == output.name)
                    return array.at("address").get<std::uint64_t>() +
                           *index * (bytes_of(*output.actual).size() / output.count);
            }
        }
    }
    return 0;
}

/// Adds the blocks of the threads that a finding names. If it names only an element, one run finds the blocks
/// that touch it, and the next records them.
TraceFocus sharpened(TraceFocus focus, const TracedRun& run) {
    if (run.findings.empty()) return focus;
    const auto want = [&](const BlockInFocus& block) {
        if (!is_whole(run, block.launch, block.block)) focus.blocks.insert(block);
    };
    const Json* fault = run.fault_of(run.findings.front());
    const std::uint64_t address =
        fault != nullptr && fault->contains("address")
            ? fault->at("address").get<std::uint64_t>() + fault->at("offset").get<std::int64_t>()
            : first_wrong_address(run);
    if (fault != nullptr && !fault->at("places").empty()) {
        // A race is reported when its launch ends, long after the accesses.
        const std::uint64_t moment =
            run.findings.front().kind == FindingKind::race ? 0 : fault->value("moment", std::uint64_t{0});
        for (const Json& place : fault->at("places"))
            want({fault->value("launch", 0), place.at("thread").get<std::uint64_t>() / most_threads_in_block,
                  moment});
        if (!focus.blocks.empty()) focus.watched = address;
        return focus;
    }
    if (focus.watched == 0 && leaves_blocks_out(run)) focus.watched = address;
    const auto touched = std::find_if(run.launches.rbegin(), run.launches.rend(),
                                      [](const Json& launch) { return !launch.at("touchers").empty(); });
    if (touched == run.launches.rend()) return focus;
    for (const Json& block : touched->at("touchers")) want({touched->at("number"), block});
    return focus;
}

}  // namespace

TracedRun trace_closely(const TraceRunner& runner, const TraceWay& way, bool may_unoptimise) {
    TracedRun run = runner(way);
    const Json operations = run.operations;
    const std::vector<Finding> findings = run.findings;
    TraceWay closer = way;
    if (may_unoptimise && suits_plain_build(run)) {
        // The race checker knows the harmless races only as the optimiser leaves them.
        const TraceWay plain_way{true, std::ranges::any_of(findings, is_about_order), way.timed_card,
                                 way.focus};
        if (TracedRun plain = runner(plain_way); ends_alike(run, plain)) {
            run = std::move(plain);
            closer = plain_way;
        }
    }
    for (int round = 0; round < 2; ++round) {
        const TraceFocus focus = sharpened(closer.focus, run);
        if (std::exchange(closer.focus, focus) == focus) break;
        run = runner(closer);
    }
    run.operations = operations;
    run.is_optimised = !closer.unoptimised;
    if (run.has_failed && !findings.empty() && run.findings.front().kind == FindingKind::race)
        run.findings.front().advice = findings.front().advice;
    return run;
}

}  // namespace warplab
