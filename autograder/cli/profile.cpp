// warplab profile
#include <fmt/format.h>

#include "check/emulated.hpp"
#include "cli/submissions.hpp"
#include "lesson/registry.hpp"
#include "report/report.hpp"

namespace warplab {

int profile_command(const Course& course, const Selection& selection) {
    find_exercise(course, selection.exercises.at(0));
    const auto [exercise, file, shown, tree] = submissions_for(course, selection).front();
    const Backend backend = emulator_backend();
    const Program program = build_program(backend.toolchain, recipe_for(exercise, file));
    const Problem& problem = lesson_code(exercise.lesson).problems.at(exercise.name);
    const Counted counted =
        count({backend, exercise, problem, program, Random(selection.seed).fork(exercise.number)});
    fmt::print("{} {}, with {}. These are the emulator's counts, not times.\n{}", exercise.number,
               exercise.name, counted.input, format_profile(counted.profile));
    return 0;
}

}  // namespace warplab
