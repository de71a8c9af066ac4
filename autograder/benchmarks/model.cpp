#include "benchmarks/model.hpp"

#include <fmt/format.h>

#include <cmath>

#include "benchmarks/model_subjects.hpp"
#include "report/report.hpp"
#include "timing/statistics.hpp"

namespace warplab::bench {
namespace {

std::string job_of(const std::string& name) {
    return name.substr(0, name.find('/'));
}

/// Prints a line of the summary.
bool meets(const std::string& what, std::size_t count, std::size_t all, double share) {
    const bool met = static_cast<double>(count) >= share * static_cast<double>(all);
    fmt::print("{}: {} of {}, and {:g}% are required{}\n", what, count, all, 100 * share,
               met ? "" : ". MISSED");
    return met;
}

bool judge_kernels(const Times& estimated, const Times& measured) {
    std::vector<double> errors;
    std::size_t within = 0;
    std::size_t pairs = 0;
    std::size_t ordered = 0;
    for (const auto& [name, estimate] : estimated) {
        if (!measured.contains(name)) continue;
        const double time = measured.at(name);
        fmt::print("{:<36}{:>10.4g}{:>10.4g}{:>8.2f}\n", name, time, estimate, estimate / time);
        errors.push_back(std::abs(estimate / time - 1));
        within += estimate <= 2 * time && time <= 2 * estimate ? 1 : 0;
        for (const auto& [other, other_estimate] : estimated) {
            if (job_of(other) != job_of(name) || !measured.contains(other) || measured.at(other) < 1.5 * time)
                continue;
            ++pairs;
            ordered += other_estimate > estimate ? 1 : 0;
        }
    }
    if (errors.empty()) return true;
    const double median = quartiles_of(errors).median;
    fmt::print("\nMedian error: {:.0f}%, and under 30% is required{}\n", 100 * median,
               median < 0.3 ? "" : ". MISSED");
    const bool are_close = meets("Kernels within a factor of 2", within, errors.size(), 0.85);
    return meets("Pairs in the right order", ordered, pairs, 0.95) && are_close && median < 0.3;
}

bool judge_answers(std::vector<Answer> answers, const NamedCard& card, const Times& measured,
                   Times& estimated) {
    std::erase_if(answers, [&](const Answer& each) { return !measured.contains(each.name); });
    if (answers.empty()) return true;
    std::vector<Submission> submissions;
    for (Answer& answer : answers) {
        answer.submission.exercise.card = card;
        submissions.push_back(answer.submission);
    }
    std::size_t done = 0;
    std::size_t equal = 0;
    std::size_t passing = 0;
    std::size_t kept = 0;
    grade(submissions, emulator_backend(), 1, [&](const Result& result) {
        const std::string& name = answers[done++].name;
        const std::optional<SpeedBar>& bar = result.exercise.speed;
        const double time = measured.at(name);
        const double of_bar = bar ? time * bar->share / measured.at(job_of(name) + "/solution") : 0;
        const Verdict verdict = of_bar <= 1 ? Verdict::passed : Verdict::too_slow;
        const EstimatedSpeed estimate = result.estimate.value_or(EstimatedSpeed{});
        if (result.estimate) estimated[name] = estimate.gpu_ms;
        fmt::print("{:<36}{:>10.4g}{:>10.4g}{:>8.2f}   of the bar {:.3g} and {:.3g}: {}{}\n", name, time,
                   estimate.gpu_ms, estimate.gpu_ms / time, of_bar,
                   estimate.required_ms > 0 ? estimate.gpu_ms / estimate.required_ms : 0,
                   name_of(result.verdict), result.verdict == verdict ? "" : ", unlike the card");
        if (result.verdict != Verdict::passed && result.verdict != Verdict::too_slow)
            fmt::print("{}", format_feedback(result));
        std::fflush(stdout);
        equal += result.verdict == verdict ? 1 : 0;
        passing += verdict == Verdict::passed ? 1 : 0;
        kept += verdict == Verdict::passed && result.verdict == verdict ? 1 : 0;
    });
    fmt::print("\n");
    const bool agree = meets("Verdicts equal to the card's", equal, answers.size(), 0.95);
    return meets("Files that the card passes, and that pass", kept, passing, 1) && agree;
}

}  // namespace

int record_times(const Course& course, const ModelRequest& request) {
    if (request.output.empty()) throw InputError("name the file for the times with --output");
    const Backend backend = gpu_backend();
    const ScratchFolder folder;
    const auto add = [&](Times times) {
        if (fs::exists(request.output)) times.merge(read_times(read_file(request.output)));
        write_file(request.output, fmt::format("# Milliseconds on an {}, by `warplab bench times`.\n{}",
                                               backend.device, format_times(times)));
    };
    add(time_kernels(backend, std::nullopt, request.only));
    add(time_answers(backend, model_answers(course, folder.path(), request.only)));
    return 0;
}

int judge_model(const Course& course, const ModelRequest& request) {
    const NamedCard card = load_card(request.card);
    const fs::path file = model_folder() / "measured" / (card.file.stem().string() + ".txt");
    if (!fs::exists(file))
        throw InputError("record the card's times first: warplab bench times --output " + file.string());
    const Times measured = read_times(read_file(file));
    fmt::print("{:<36}{:>10}{:>10}{:>8}\n", card.name, "card, ms", "estimate", "ratio");
    Times estimated = time_kernels(emulator_backend(), card, request.only);
    const bool kernels_are_met = judge_kernels(estimated, measured);
    const ScratchFolder folder;
    const bool answers_are_met =
        judge_answers(model_answers(course, folder.path(), request.only), card, measured, estimated);
    if (!request.output.empty())
        write_file(request.output, fmt::format("# Milliseconds for an {}, by `warplab bench model`.\n{}",
                                               card.name, format_times(estimated)));
    return kernels_are_met && answers_are_met ? 0 : 1;
}

}  // namespace warplab::bench
