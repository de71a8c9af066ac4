// An instructor's choices: the exercises, their scoring, and how a class is graded.
#pragma once

#include <cstdint>

#include "course/course.hpp"
#include "system/files.hpp"

namespace warplab {

struct SlurmSettings {
    std::string account;
    std::string partition;
    std::string gpu;  ///< A type, "any", or empty for none.
    std::string time = "60";
    std::string memory = "16G";
    int cpus = 4;
    int tasks = 8;
    int throttle = 0;  ///< How many tasks may run at once; 0 for all.
};

/// Something that earns points. In a course file, a person marks it.
struct Part {
    std::string name;
    double points = 0;
};

/// Shares of the score that late work loses.
struct LatePolicy {
    double once = 0;
    double per_day = 0;  ///< For each day that has begun.
    double at_most = 1;
    double grace_hours = 0;
};

struct CourseFile {
    fs::path file;  ///< Empty if there is none.
    std::string title = "warplab";
    Course all;     ///< Every lesson, as its manifest has it.
    Course chosen;  ///< The chosen exercises, with the file's settings and the calibration.
    fs::path private_lessons;
    bool lists_exercises = false;
    std::vector<Part> parts;
    LatePolicy late;
    fs::path roster;
    fs::path adjustments;
    fs::path calibration;
    std::optional<std::uint64_t> seed;
    std::vector<std::string> wrapper;
    std::optional<std::size_t> sandbox_memory;
    SlurmSettings slurm;
    std::optional<NamedCard> card;

    /// For every chosen exercise.
    void choose_card(const NamedCard& named);
};

/// Reads the file, or with an empty path the kit's own course.yaml if it has one. Throws InputError.
CourseFile load_course_file(const fs::path& file = {});

/// A course file that gives these exercises the scoring that they have here, and holds nothing secret.
std::string public_course_file(const std::string& title, const std::vector<Exercise>& exercises);

}  // namespace warplab
