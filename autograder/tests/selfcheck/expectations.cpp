#include "selfcheck/expectations.hpp"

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
    for (Exercise exercise : select_exercises(course, {})) {
        if (!exercise.has_record) continue;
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

std::vector<Expectation> beaten_solutions(const Course& course) {
    std::vector<Expectation> all;
    for (const Lesson& lesson : course) {
        for (const Exercise& exercise : lesson.exercises) {
            if (exercise.beats.empty()) continue;
            const fs::path earlier = exercise_of(lesson, exercise.beats).value().solution();
            all.push_back(
                {.submission = {exercise, earlier}, .verdict = "too-slow", .may_lack_requirement = true});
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
