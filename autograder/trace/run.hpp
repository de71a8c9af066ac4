// One run of a program under the emulator's tracer.
#pragma once

#include <functional>

#include "check/evidence.hpp"
#include "emulation/record.hpp"
#include "system/json_file.hpp"

namespace warplab {

struct TracedRun {
    std::vector<Finding> findings;  ///< The first is the one that fails the run, if any does.
    bool has_failed = false;
    std::string printed;
    std::vector<ReviewedArray> arguments;  ///< Of an exercise's call.
    bool is_optimised = true;

    // As the tracer wrote them.
    Json launches = Json::array();
    Json operations = Json::array();
    Json faults = Json::array();
    bool has_more_operations = false;

    void read_trace(const EmulatorRecord& record);

    /// The tracer's entry for a finding, or null.
    [[nodiscard]] const Json* fault_of(const Finding& finding) const;
};

/// How one run differs from the next.
struct TraceWay {
    bool unoptimised = false;
    bool finds_races = true;
    std::optional<NamedCard> timed_card;
    TraceFocus focus;

    [[nodiscard]] EmulatorSettings applied_to(EmulatorSettings settings) const;
};

using TraceRunner = std::function<TracedRun(const TraceWay&)>;

}  // namespace warplab
