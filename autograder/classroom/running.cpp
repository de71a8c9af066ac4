#include "classroom/running.hpp"

#include <fmt/format.h>

#include <mutex>
#include <thread>

#include "check/grade.hpp"
#include "check/rehearsal.hpp"
#include "check/secrets.hpp"
#include "classroom/stored_result.hpp"
#include "system/parallel.hpp"
#include "timing/cpu.hpp"

namespace warplab {

Backend backend_for(const Plan& plan, const CourseFile& settings) {
    Backend backend = choose_backend(plan.backend);
    if (plan.sandboxed)
        backend.toolchain.sandbox =
            open_sandbox(sandbox_settings(settings, backend, {plan.submissions, plan.out}));
    return backend;
}

void run_tasks(const Plan& plan, const Backend& backend, const std::function<void()>& on_stored) {
    const std::vector<Task> tasks = plan.unfinished();
    std::vector<Submission> submissions;
    submissions.reserve(tasks.size());
    std::vector<Exercise> exercises;
    for (const Task& task : tasks) {
        submissions.push_back(
            {task.exercise, plan.folder_of(task) / task.file, task.exercise.file, plan.folder_of(task)});
        if (std::ranges::count(exercises, task.exercise.number, &Exercise::number) == 0)
            exercises.push_back(task.exercise);
    }
    rehearse(exercises, backend, plan.seed);

    std::mutex storing;
    const auto store = [&](std::size_t i, const Result& result) {
        // A scheduler that ends a job signals its processes one by one. A failure that this causes is no
        // student's, so this process waits for its own signal first.
        if (result.verdict != Verdict::passed && std::getenv("SLURM_JOB_ID") != nullptr)
            std::this_thread::sleep_for(Seconds(0.5));
        const std::lock_guard guard(storing);
        store_result(plan.result_of(tasks[i]), result);
        if (on_stored) on_stored();
    };
    if (backend.emulated()) {  // Nothing is timed, so no file need wait for another.
        in_parallel(tasks.size(), backend.jobs,
                    [&](std::size_t i) { store(i, grade({submissions[i]}, backend, plan.seed).front()); });
    } else {
        std::size_t next = 0;
        grade(submissions, backend, plan.seed, [&](const Result& result) { store(next++, result); });
    }
}

std::vector<std::string> part_command(const Plan& plan, const CourseFile& settings, std::size_t parts) {
    std::vector<std::string> command{own_program(), "grade-part", plan.out, std::to_string(parts)};
    if (!settings.file.empty()) command.insert(command.begin() + 2, {"--course", settings.file});
    return command;
}

void run_on_cards(const Plan& plan, const CourseFile& settings, const std::vector<std::string>& cards) {
    const std::size_t cores = std::max<std::size_t>(1, static_cast<std::size_t>(cpu_cores()) / cards.size());
    in_parallel(cards.size(), cards.size(), [&](std::size_t i) {
        Command command{
            .arguments = part_command(plan, settings, cards.size()),
            .environment = {"CUDA_VISIBLE_DEVICES=" + cards[i], fmt::format("OMP_NUM_THREADS={}", cores)},
            .attached = true};
        command.arguments.push_back(std::to_string(i));
        run_command(command, no_time_limit);  // What it leaves undone is found among the unfinished tasks.
    });
}

}  // namespace warplab
