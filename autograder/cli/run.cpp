// warplab run
#include <fmt/format.h>

#include <set>

#include "check/backend.hpp"
#include "cli/commands.hpp"
#include "emulation/record.hpp"
#include "lesson/registry.hpp"
#include "report/report.hpp"
#include "system/text.hpp"
#include "timing/cpu.hpp"
#include "worker/worker.hpp"

namespace warplab {
namespace {

constexpr Limits generous_limits{Seconds(3600), std::size_t{1} << 38U};

/// Refuses, before any work, an output that could not be written or would replace another of the files.
void check_outputs(const Application& application, const Job& job) {
    for (const Option& output : application.options) {
        if (output.kind != Option::Kind::output_file || !job.has(output.name)) continue;
        const fs::path file = fs::weakly_canonical(fs::absolute(job.text(output.name)));
        if (!fs::is_directory(file.parent_path()) || fs::is_directory(file)) {
            throw InputError(
                fmt::format("--{}: {} is not a file in an existing folder", output.name, file.string()));
        }
        for (const Option& other : application.options) {
            const bool is_file =
                other.kind == Option::Kind::input_file || other.kind == Option::Kind::output_file;
            if (&other != &output && is_file && job.has(other.name) &&
                fs::weakly_canonical(fs::absolute(job.text(other.name))) == file) {
                throw InputError(fmt::format("--{} and --{} name the same file", output.name, other.name));
            }
        }
    }
}

void compute_with(const Backend& backend, const Recipe& recipe, Call& call) {
    const Program program = build_reference(backend.toolchain, recipe);
    try {
        const EmulatorSettings unlimited{.budget = std::uint64_t{1} << 62U, .checks = "bounds"};
        const Recorder recorder(program, unlimited);
        Worker(program, {generous_limits, {}, recorder.environment()}).run(call);
    } catch (const Rejection& rejection) {
        throw MachineError(display_path(recipe.source) + " failed.\n" +
                           format_finding(rejection.findings.front()));
    }
}

}  // namespace

int run_lesson_command(const Lesson& lesson, const std::string& backend_name,
                       const std::map<std::string, std::string>& options) {
    const LessonCode& code = lesson_code(lesson.folder);
    Job job{options};
    check_outputs(code.application, job);

    const bool has_solutions = fs::exists(lesson.exercises.front().solution());
    if (!has_solutions && backend_name != "auto" && backend_name != "cpu")
        throw InputError("this kit has no solutions, so `run` can only use --backend cpu");
    std::optional<Backend> backend;
    if (has_solutions && backend_name != "cpu" && (backend_name != "auto" || has_card()))
        backend = choose_backend(backend_name);
    std::set<std::string> announced;
    job.compute = [&](const std::string& name, Call& call) {
        const Exercise exercise = exercise_of(lesson, name).value();
        const auto record = backend && !backend->emulated() ? exercise.record() : std::nullopt;
        const std::string what = record ? "the lesson's record" : "the solution of " + exercise.number;
        const std::string how = backend ? what + " on " + backend->device : "the CPU baseline";
        if (announced.insert(how).second) fmt::print(stderr, "Computing with {}.\n", how);
        if (backend) {
            compute_with(*backend, recipe_for(exercise, record.value_or(exercise.solution())), call);
        } else {
            code.problems.at(name).baseline(call, cpu_cores());
        }
    };
    fmt::print("{}\n", printable(trim(code.application.run(job))));
    return 0;
}

}  // namespace warplab
