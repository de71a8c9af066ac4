#include "check/emulated_speed.hpp"

#include "check/sharing.hpp"

namespace warplab {

EmulatedSpeed::EmulatedSpeed(const Trial& trial) : trial_(trial) {
    const Exercise& exercise = trial.exercise;
    if (!trial.backend.emulated()) return;
    if (!exercise.gates.empty() || exercise.sharing)
        counted_ = std::async(std::launch::deferred, [&] { return count(trial); });
    if (!exercise.card || !trial.problem.timed.make || !trial.problem.baseline) return;
    timed_ = std::async(std::launch::deferred, [&] { return estimate_timed_case(trial, *exercise.card); });
    reference_ = std::async(std::launch::deferred, [&] { return reference_estimate(trial); });
}

std::vector<std::function<void()>> EmulatedSpeed::runs() const {
    std::vector<std::function<void()>> runs;
    const auto add = [&](const auto& future) {
        if (future.valid()) runs.emplace_back([future] { future.wait(); });
    };
    add(counted_);
    add(timed_);
    add(reference_);
    return runs;
}

std::function<protocol::Usage()> EmulatedSpeed::usage() const {
    if (!counted_.valid()) return {};
    return [counted = counted_] { return counted.get().usage; };
}

void EmulatedSpeed::check(Result& result) const {
    std::optional<Finding> miss =
        counted_.valid() ? read_gates(trial_, counted_.get(), result) : std::nullopt;
    if (timed_.valid()) {
        record_estimate(trial_, timed_.get(), reference_.get(), result);
    } else if (trial_.exercise.speed) {
        result.notes.emplace_back(
            "Speed was not measured, and a GPU may judge it differently. For an estimate, add --card h100 or "
            "--card t4.");
    }
    if (result.estimate && result.estimate->required_ms > 0) {
        // The gates stand in for a time, so they decide only where the estimate is too close to call.
        const double by_gates = std::exchange(result.efficiency, 1);
        if (auto slow = judge_estimate(trial_, timed_.get(), result)) {
            if (miss) slow->sites = miss->sites;
            for (Site& site : slow->sites) site.action = "a counter is highest here";
            miss = slow;
        } else if (miss && result.estimate->gpu_ms > result.estimate->required_ms) {
            result.efficiency = std::max(by_gates, result.estimate->required_ms / result.estimate->gpu_ms);
        } else if (std::exchange(miss, std::nullopt)) {
            result.notes.emplace_back(
                "A counter is over its limit. That is let pass, since the estimate meets the bar.");
        }
    }
    if (counted_.valid()) check_longest_thread(trial_, counted_.get(), result);
    if (miss) throw Rejection(*miss);
}

}  // namespace warplab
