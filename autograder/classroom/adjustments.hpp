// The instructor's decisions about single students, which apply on every run.
#pragma once

#include <string>
#include <vector>

#include "course/course_file.hpp"

namespace warplab {

enum class Action { set, add, excuse, extend, late, file, comment };

std::string_view name_of(Action action);

struct Adjustment {
    std::string student;
    std::string item;  ///< An exercise's number, a part's name, or empty for the whole assignment.
    Action action = Action::comment;
    double number = 0;  ///< Points or days.
    std::string file;
    std::string comment;
    std::string place;  ///< "adjustments.csv, line 3"
};

/// `items` are the assignment's exercises and parts. Throws an InputError that names the line.
std::vector<Adjustment> read_adjustments(const fs::path& file, const std::vector<Part>& items,
                                         const Course& course);

/// What it does, for the student: "The deadline is 2 days later".
std::string describe(const Adjustment& adjustment);

}  // namespace warplab
