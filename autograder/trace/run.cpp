#include "trace/run.hpp"

#include <algorithm>

namespace warplab {

void TracedRun::read_trace(const EmulatorRecord& record) {
    for (const std::string& line : record.trace) {
        Json whole = Json::parse(line, nullptr, false);
        if (whole.is_discarded()) continue;  // The program was killed while it wrote.
        Json& entry = whole["trace"];
        if (entry.contains("launch")) launches.push_back(std::move(entry["launch"]));
        if (entry.contains("fault")) faults.push_back(std::move(entry["fault"]));
        has_more_operations = has_more_operations || entry.contains("more");
        if (!entry.contains("operation")) continue;
        if (!operations.empty() && operations.back()["id"] == entry["operation"]["id"])
            operations.erase(operations.size() - 1);
        operations.push_back(std::move(entry["operation"]));
    }
}

const Json* TracedRun::fault_of(const Finding& finding) const {
    const auto is_a_site = [&](const Json& place) {
        return std::ranges::count(finding.sites, place.at("action").get<std::string>(), &Site::action) > 0;
    };
    const auto found = std::find_if(faults.rbegin(), faults.rend(), [&](const Json& fault) {
        const Json& places = fault.at("places");
        return finding.title.ends_with(fault.at("title").get<std::string>()) &&
               std::all_of(places.begin(), places.end(), is_a_site);
    });
    return found == faults.rend() ? nullptr : &*found;
}

EmulatorSettings TraceWay::applied_to(EmulatorSettings settings) const {
    settings.unoptimised = unoptimised;
    settings.checks = finds_races ? "all" : "values";
    settings.timed_card = timed_card;
    settings.trace = focus;
    return settings;
}

}  // namespace warplab
