#include "check/grade.hpp"

#include "check/emulated.hpp"
#include "check/libraries.hpp"
#include "check/requirements.hpp"
#include "check/small_cases.hpp"
#include "check/speed.hpp"
#include "lesson/registry.hpp"
#include "system/parallel.hpp"

namespace warplab {
namespace {

/// Runs one stage of a check that has passed so far, and turns its failure into the verdict.
template <class Stage>
void attempt(Result& result, const Stage& stage) {
    if (result.verdict != Verdict::passed) return;
    try {
        stage();
        return;
    } catch (const Rejection& rejection) {
        result.findings = rejection.findings;
    } catch (const std::exception& error) {
        result.findings = {
            {.kind = FindingKind::machine, .title = "The check could not be run", .detail = error.what()}};
    }
    result.verdict = verdict_for(result.findings.front().kind);
}

const char* grading_of(const Exercise& exercise, const Backend& backend) {
    if (backend.emulated()) return exercise.gates.empty() ? "correctness" : "counters";
    return exercise.speed ? "time" : "correctness";
}

}  // namespace

std::vector<Result> grade(const std::vector<Submission>& submissions, const Backend& backend,
                          std::uint64_t seed, const std::function<void(const Result&)>& on_result) {
    std::vector<Result> results(submissions.size());
    std::vector<Program> programs(submissions.size());
    const auto trial_of = [&](std::size_t i) {
        const Exercise& exercise = submissions[i].exercise;
        return Trial{backend,
                     exercise,
                     lesson_code(exercise.lesson).problems.at(exercise.name),
                     programs[i],
                     Random(seed).fork(exercise.number),
                     submissions.size() == 1 ? backend.jobs : 1};
    };

    // Files go through in batches: side by side while nothing is timed, and then one at a time.
    const std::size_t batch = backend.jobs > 1 ? 4 * backend.jobs : 1;
    for (std::size_t first = 0; first < submissions.size(); first += batch) {
        const std::size_t count = std::min(batch, submissions.size() - first);
        std::vector<Early<std::shared_ptr<Contestants>>> large_cases;
        for (std::size_t i = first; i < first + count; ++i)
            large_cases.emplace_back([&, i] { return check_large_cases(trial_of(i)); });
        in_parallel(count, backend.jobs, [&](std::size_t offset) {
            const std::size_t i = first + offset;
            const Exercise& exercise = submissions[i].exercise;
            Recipe recipe = recipe_for(exercise, submissions[i].file);
            recipe.shown = submissions[i].shown.empty() ? recipe.source : submissions[i].shown;
            recipe.tree = submissions[i].tree;
            results[i] = {.exercise = exercise,
                          .file = recipe.shown,
                          .graded_on = grading_of(exercise, backend),
                          .device = backend.device};
            attempt(results[i], [&] {
                programs[i] = build_within_libraries(backend.toolchain, recipe, exercise);
                const Trial trial = trial_of(i);
                Early<Counted> counting([&] { return warplab::count(trial); });
                check_small_cases(trial, results[i].notes, [&] {
                    if (trial.jobs < 2) return;
                    if (!backend.emulated()) large_cases[offset].run();
                    if (backend.emulated() && !exercise.gates.empty()) counting.run();
                });
                check_requirements(exercise, programs[i]);
                if (backend.emulated()) check_counters(trial, counting, results[i]);
            });
        });
        for (std::size_t i = first; i < first + count; ++i) {
            if (!backend.emulated())
                attempt(results[i],
                        [&] { check_speed(trial_of(i), *large_cases[i - first].take(), results[i]); });
            programs[i] = {};
            if (on_result) on_result(results[i]);
        }
    }
    return results;
}

}  // namespace warplab
