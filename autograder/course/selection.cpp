// Turns what a user types into exercises.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "course/course.hpp"
#include "system/errors.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

std::string catalogue(const Course& course) {
    std::string text;
    for (const Lesson& lesson : course) {
        std::vector<std::string> exercises;
        for (const Exercise& exercise : lesson.exercises) {
            exercises.push_back(exercise.number + " " + exercise.name);
        }
        text += fmt::format("\n  {} {}: {}", lesson.number, lesson.name, join(exercises, ", "));
    }
    return text;
}

}  // namespace

std::set<std::string> names_of(const Lesson& lesson, const Exercise& exercise) {
    return {exercise.number, exercise.name, std::to_string(lesson.number), lesson.name, lesson.folder};
}

std::vector<Exercise> select_exercises(const Course& course, const std::vector<std::string>& names) {
    std::vector<Exercise> selected;
    std::set<std::string> known;
    for (const Lesson& lesson : course) {
        for (const Exercise& exercise : lesson.exercises) {
            std::set<std::string> own = names_of(lesson, exercise);
            const auto is_own = [&](const std::string& name) { return own.contains(name); };
            if (names.empty() || std::any_of(names.begin(), names.end(), is_own))
                selected.push_back(exercise);
            known.merge(own);
        }
    }
    for (const std::string& name : names) {
        if (known.contains(name)) continue;
        throw InputError(
            fmt::format("no lesson or exercise is called '{}'. There are:{}", name, catalogue(course)));
    }
    return selected;
}

Exercise find_exercise(const Course& course, const std::string& name) {
    const std::vector<Exercise> selected = select_exercises(course, {name});
    if (selected.size() > 1) {
        throw InputError(fmt::format("'{}' stands for {} exercises. Name one, such as {}.", name,
                                     selected.size(), selected.front().number));
    }
    return selected.front();
}

std::optional<Exercise> exercise_of(const Lesson& lesson, const std::string& name) {
    for (const Exercise& exercise : lesson.exercises) {
        if (exercise.name == name) return exercise;
    }
    return std::nullopt;
}

}  // namespace warplab
