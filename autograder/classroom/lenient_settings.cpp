#include "classroom/lenient_settings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "check/grade.hpp"

namespace warplab {
namespace {

bool has_lower_bar(const Exercise& set, const Exercise& usual) {
    return usual.speed && set.speed && (set.speed->fixed || set.speed->share < usual.speed->share);
}

}  // namespace

std::vector<std::string> passing_starters(const CourseFile& settings,
                                          const std::vector<Exercise>& exercises) {
    std::vector<std::string> sentences;
    for (const Exercise& exercise : exercises) {
        // No setting makes a wrong answer right.
        const std::string& known = exercise.starter_failure.verdict;
        if (!known.empty() && known != "too-slow") continue;
        const Exercise usual = find_exercise(settings.all, exercise.number);
        const auto add = [&](const char* how) {
            sentences.push_back(fmt::format(
                "With these settings the starter of {0} {1}. Unchanged it earns 0, but with any small edit "
                "it would earn everything. Try `warplab check {0} --starter` with this course file.",
                exercise.number, how));
        };
        const bool same_gates =
            !exercise.card && std::ranges::equal(exercise.gates, usual.gates, std::ranges::less_equal{},
                                                 &Gate::at_most, &Gate::at_most);
        if (!known.empty() && !exercise.speed && exercise.gates.empty()) {
            add("passes");
        } else if (!same_gates && !find_clang()) {
            add("may pass on the emulator");
        } else if (!same_gates &&
                   grade({{exercise, exercise.starter()}}, emulator_backend(), 0).front().verdict ==
                       Verdict::passed) {
            add("passes on the emulator");
        } else if (!known.empty() && has_lower_bar(exercise, usual)) {
            add("may pass on a GPU");
        }
    }
    return sentences;
}

}  // namespace warplab
