#include "check/speed.hpp"

#include <fmt/format.h>

#include "timing/cpu.hpp"
#include "timing/samples.hpp"

namespace warplab {

/// A solution or a record.
class Reference {
public:
    Reference(const Trial& trial, const fs::path& file)
        : program_(build_reference(trial.backend.toolchain, recipe_for(trial.exercise, file))),
          worker_(program_, {trial.exercise.limits}) {}

    CallReport time(Call& call) {
        try {
            return worker_.run(call, {.timed = true, .collect = false});
        } catch (const Rejection& rejection) {
            throw MachineError(fmt::format("{} failed: {}. {}", display_path(program_.source),
                                           rejection.what(), rejection.findings.front().detail));
        }
    }

private:
    Program program_;
    Worker worker_;
};

struct Contestants {
    explicit Contestants(const Trial& trial) : student(trial.examiner()) {}

    Examiner student;
    /// It is timed in turn with the student's, so that both meet the card in the same state.
    std::optional<Reference> reference;
    std::optional<Reference> record;
    std::string record_failure;
};

namespace {

std::optional<double> calibrated_ms(const SpeedBar& bar, const std::string& card, const std::string& input) {
    const auto found = bar.calibrated.find(card);
    if (bar.fixed || found == bar.calibrated.end() || found->second.input != input) return std::nullopt;
    return found->second.gpu_ms;
}

/// A record that fails is no fault of the student's, and must not cost the verdict.
template <class Use>
void use_record(Contestants& contestants, const Use& use) {
    try {
        use(contestants.record);
    } catch (const MachineError& error) {
        contestants.record.reset();
        contestants.record_failure = error.what();
    }
}

/// The first call loads the kernels and sizes any workspace.
void warm_up(const Trial& trial, const SpeedBar& bar, Contestants& contestants) {
    Call call = trial.make(trial.problem.timed.make, "timed", 0);
    if (!bar.fixed && fs::exists(trial.exercise.solution()))
        contestants.reference.emplace(trial, trial.exercise.solution()).time(call);
    contestants.student.examine(call, {.timed = true});
    const std::optional<fs::path> file = trial.exercise.record();
    if (file && trial.backend.times_records)
        use_record(contestants,
                   [&](std::optional<Reference>& record) { record.emplace(trial, *file).time(call); });
}

std::optional<double> time_record(const Trial& trial, Contestants& contestants, Result& result) {
    std::optional<double> median;
    use_record(contestants, [&](std::optional<Reference>& record) {
        if (!record) return;
        Call call = trial.make(trial.problem.timed.make, "timed", 0);
        std::vector<double> times(5);
        for (double& ms : times) ms = record->time(call).reported_ms;
        median = quartiles_of(times).median;
    });
    if (!contestants.record_failure.empty())
        result.notes.push_back("The record was not timed: " + contestants.record_failure);
    return median;
}

void measure(const Trial& trial, Contestants& contestants, const SpeedBar& bar, Result& result) {
    Speed speed{.cpu = baseline_times(trial.exercise, trial.problem)};
    std::optional<Reference>& reference = contestants.reference;
    Samples own;
    Samples theirs;
    const auto allowed = [&]() -> Quartiles {
        if (!reference) {
            const double ms = allowed_without_reference(bar, trial.backend.device, speed);
            return {ms, ms, ms};
        }
        const Quartiles times = theirs.times();
        return {times.lower / bar.share, times.median / bar.share, times.upper / bar.share};
    };
    for (std::size_t round = 1; own.size() == 0 || needs_more_calls(own.size(), own.times(), allowed());
         ++round) {
        Call call = trial.make(trial.problem.timed.make, "timed", round);
        speed.input = call.description;
        const CallReport their_call = reference ? reference->time(call) : CallReport{};
        const CallReport own_call = contestants.student.examine(std::move(call), {.timed = true});
        own.add(own_call.reported_ms, own_call.observed_ms);
        theirs.add(their_call.reported_ms, their_call.observed_ms);
    }

    if (own.is_contradicted())
        result.notes.emplace_back("The grader's clock contradicted the worker's, and was used.");
    const Quartiles times = own.times();
    speed.gpu_ms = times.median;
    speed.spread_ms = times.upper - times.lower;
    speed.calls = own.size();
    speed.required_speedup = speed.cpu.one_core_ms / allowed().median;
    speed.reference_ms =
        reference ? theirs.times().median : calibrated_ms(bar, trial.backend.device, speed.input);
    if (!reference && !bar.fixed) {
        result.notes.emplace_back(
            speed.reference_ms
                ? "The reference's time comes from the calibration file."
                : "This card has no calibration, so the bar is a modest floor. A grader may ask for more.");
    }
    result.efficiency = speed.speedup() / speed.required_speedup;
    speed.record_ms = time_record(trial, contestants, result);
    result.speed = speed;
}

}  // namespace

double allowed_without_reference(const SpeedBar& bar, const std::string& card, const Speed& speed) {
    if (const auto ms = calibrated_ms(bar, card, speed.input)) return *ms / bar.share;
    return speed.cpu.one_core_ms / bar.fixed.value_or(bar.floor);
}

std::shared_ptr<Contestants> check_large_cases(const Trial& trial) {
    auto contestants = std::make_shared<Contestants>(trial);
    for (std::size_t i = 0; i < trial.problem.large_cases.size(); ++i) {
        contestants->student.examine(trial.make(trial.problem.large_cases[i], "large", i));
    }
    if (trial.exercise.speed) warm_up(trial, *trial.exercise.speed, *contestants);
    return contestants;
}

void check_speed(const Trial& trial, Contestants& contestants, Result& result) {
    const std::optional<SpeedBar>& bar = trial.exercise.speed;
    if (!bar) return;
    measure(trial, contestants, *bar, result);
    if (result.efficiency >= 1) return;
    throw Rejection({.kind = FindingKind::speed,
                     .title = "Right, but too slow",
                     .input = result.speed->input,
                     .detail = fmt::format("It takes {:.3g} ms, and must take at most {:.3g} ms.",
                                           result.speed->gpu_ms, result.speed->gpu_ms * result.efficiency),
                     .advice = bar->advice});
}

}  // namespace warplab
