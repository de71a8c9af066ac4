#include "selfcheck/expectations.hpp"

#include <algorithm>
#include <map>

#include "only.hpp"
#include "system/pattern.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

Expectation read_kept(const Course& course, const fs::path& file, const std::string& backend) {
    const Pattern header(R"(^// (Exercise|Verdict|Finding)(?: on (\w+))?: *(\S*))");
    std::map<std::string, std::string> fields;
    std::set<int> marked;
    int number = 0;
    for (const std::string& line : split(read_file(file), '\n')) {
        ++number;
        if (line.find("// <- here") != std::string::npos) marked.insert(number);
        const auto match = header.find_in(line);
        if (match && match->at(2).empty()) fields.emplace(match->at(1), match->at(3));
        if (match && match->at(2) == backend) fields[match->at(1)] = match->at(3);
    }
    if (fields.at("Verdict") == "passed")
        return {{find_exercise(course, fields.at("Exercise")), file}, "passed"};
    return {{find_exercise(course, fields.at("Exercise")), file},
            fields.at("Verdict"),
            fields.at("Finding"),
            marked};
}

}  // namespace

std::vector<Expectation> solutions(const Course& course) {
    std::vector<Expectation> all;
    for (const Exercise& exercise : select_exercises(course, {})) {
        all.push_back({{exercise, exercise.solution()}, "passed"});
    }
    return all;
}

std::vector<Expectation> starters(const Course& course) {
    std::vector<Expectation> all;
    for (const Exercise& exercise : select_exercises(course, {})) {
        const StarterFailure& failure = exercise.starter_failure;
        all.push_back({{exercise, exercise.starter()}, failure.verdict, failure.finding});
    }
    return all;
}

std::vector<Expectation> records(const Course& course) {
    std::vector<Expectation> all;
    const std::vector<Exercise> exercises = select_exercises(course, {});
    for (std::size_t i = 0; i < exercises.size(); ++i) {
        Exercise exercise = exercises[i];
        if (!exercise.has_record || (i + 2 < exercises.size() && exercises[i + 2].lesson == exercise.lesson))
            continue;
        exercise.libraries = {"cub"};
        exercise.sharing.reset();
        exercise.requirements.clear();
        exercise.speed.reset();
        exercise.gates.clear();
        const fs::path forced =
            kit_root() / "autograder" / "tests" / "records" / (exercise.lesson + "/forced.cu");
        all.push_back({{exercise, exercise.record().value()}, "passed"});
        if (fs::exists(forced)) all.push_back({{exercise, forced}, "passed"});
    }
    return all;
}

std::vector<Expectation> borrowed_files(const Course& course) {
    std::vector<Expectation> all;
    for (const Lesson& lesson : course) {
        for (const Exercise& exercise : lesson.exercises) {
            for (const Exercise& other : lesson.exercises) {
                if (&other == &exercise || (other.entry != exercise.entry && other.name != exercise.beats))
                    continue;
                const auto verdict = [&](const std::vector<std::string>& accepted) {
                    return std::ranges::count(accepted, other.name) > 0 ? "passed" : "failed";
                };
                const bool beaten = other.name == exercise.beats;
                all.push_back({.submission = {exercise, other.solution()},
                               .verdict = beaten ? "too-slow" : verdict(exercise.accepts.solutions),
                               .may_lack_requirement = beaten});
                all.push_back({{exercise, other.starter()}, verdict(exercise.accepts.starters)});
            }
        }
    }
    return all;
}

std::vector<Expectation> kept_submissions(const Course& course, const std::string& backend) {
    std::vector<Expectation> all;
    for (const fs::path& file : cuda_files_in("submissions")) all.push_back(read_kept(course, file, backend));
    return all;
}

}  // namespace warplab
