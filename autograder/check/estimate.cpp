#include "check/estimate.hpp"

#include <fmt/format.h>

#include <sstream>

#include "report/estimate.hpp"
#include "system/cache.hpp"
#include "timing/cpu.hpp"

namespace warplab {

TimedRun estimate_timed_case(const Trial& trial, const NamedCard& card) {
    Random values(0);
    Call call = trial.problem.timed.make(values);
    Examiner examiner(
        trial.program, trial.exercise.limits, {}, values,
        EmulatorSettings{
            .budget = 150'000'000, .checks = "bounds", .card = card, .timed_card = card, .samples = true});
    try {
        examiner.worker().run(call, {.collect = false});
    } catch (const Rejection& rejection) {
        if (rejection.findings.front().kind == FindingKind::machine) throw;
        return {call.description};
    }
    const std::optional<TimeEstimate>& time = examiner.record().estimate;
    return {call.description, time && time->ms > 0 ? time : std::nullopt};
}

std::optional<CalibratedTime> reference_estimate(const Trial& trial) {
    const Exercise& exercise = trial.exercise;
    const NamedCard& card = exercise.card.value();
    if (!exercise.speed) return std::nullopt;
    if (!fs::exists(exercise.solution())) {
        const auto found = exercise.speed->calibrated.find(calibration_name(card));
        return found == exercise.speed->calibrated.end() ? std::nullopt : std::optional(found->second);
    }
    const std::string key = trial.backend.toolchain.identity + card.spelt() + stamp_of(own_program()) +
                            stamp_of(emulator_library()) + folder_fingerprint(exercise.lesson_folder()) +
                            folder_fingerprint(exercise.solution().parent_path()) + exercise.name;
    std::istringstream stored(cached("estimate", key, [&] {
        const Program program =
            build_reference(trial.backend.toolchain, recipe_for(exercise, exercise.solution()));
        const TimedRun run =
            estimate_timed_case({trial.backend, exercise, trial.problem, program, Random(0)}, card);
        return fmt::format("{} {}", run.time ? run.time->ms : 0, run.input);
    }));
    CalibratedTime time;
    std::getline(stored >> time.gpu_ms >> std::ws, time.input);
    return time.gpu_ms > 0 ? std::optional(time) : std::nullopt;
}

void record_estimate(const Trial& trial, const TimedRun& run, const std::optional<CalibratedTime>& reference,
                     Result& result) {
    if (!run.time) {
        result.notes.emplace_back(
            "The time could not be estimated. That runs only a sample of the blocks, and this file needs the "
            "results of them all, or gives one block too much to do.");
        return;
    }
    const NamedCard& card = trial.exercise.card.value();
    EstimatedSpeed& estimate = result.estimate.emplace(EstimatedSpeed{
        card.name, card.measured, run.input, run.time->ms, baseline_times(trial.exercise, trial.problem)});
    if (reference && reference->input == run.input) estimate.reference_ms = reference->gpu_ms;
    const std::optional<SpeedBar>& bar = trial.exercise.speed;
    // A fixed speedup rests on this machine's CPU, and a score must not.
    if (bar && !bar->fixed && estimate.reference_ms > 0) {
        estimate.required_ms = estimate.reference_ms / bar->share;
        estimate.known_error = known_error;
        result.graded_on = "estimate";
    } else if (bar) {
        result.notes.emplace_back(
            bar->fixed ? "The estimate is not graded, since this bar depends on the CPU."
                       : "The estimate is not graded, since there is none of the solution's for this card.");
    }
}

std::optional<Finding> judge_estimate(const Trial& trial, const TimedRun& run, Result& result) {
    const EstimatedSpeed& estimate = result.estimate.value();
    const double reached = estimate.required_ms * estimate.known_error / estimate.gpu_ms;
    if (reached >= 1) return std::nullopt;
    result.efficiency = reached;
    return Finding{.kind = FindingKind::speed,
                   .title = "Right, but estimated to be too slow",
                   .input = run.input,
                   .detail = fmt::format("It would take about {} ms, and must take at most {} ms.\n{}",
                                         figure(estimate.gpu_ms), figure(estimate.required_ms),
                                         greatest_cost(run.time.value())),
                   .advice = trial.exercise.speed.value().advice};
}

}  // namespace warplab
