// The commands of `warplab`. Each returns its exit status, or throws: a Rejection if the user's CUDA is at
// fault.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "course/course_file.hpp"

namespace warplab {

/// Which files to work on, and where.
struct Selection {
    std::vector<std::string> exercises;
    bool solutions = false;
    bool starter = false;
    std::string file;
    std::string work;
    std::string backend = "auto";
    std::uint64_t seed = 0;
};

struct ExecRequest {
    std::string file;
    std::vector<std::string> arguments;
    std::string backend = "auto";
    std::uint64_t seed = 0;
    std::uint64_t budget = 1000;  ///< Millions of warp instructions.
    bool fast_math = false;
    bool profile = false;
    bool unoptimised = false;
};

struct GradeRequest {
    std::string submissions;
    std::string out;
    std::vector<std::string> exercises;
    std::string backend = "auto";
    std::optional<std::uint64_t> seed;
    std::string gradebook;
    std::string column;
    std::string adjustments;
    bool overwrite = false;
    bool slurm = false;
    bool no_sandbox = false;
};

/// For the commands that write something for a choice of exercises.
struct KitRequest {
    std::string out;
    std::vector<std::string> exercises;
    std::size_t hints = 3;
    std::optional<std::uint64_t> seed;
    int minutes = 10;  ///< Gradescope's timeout.
};

int exec_command(const ExecRequest& request);
int profile_command(const Course& course, const Selection& selection);
int check_command(const Course& course, const Selection& selection, bool json);
int docs_command(const std::string& out);
int run_lesson_command(const Lesson& lesson, const std::string& backend,
                       const std::map<std::string, std::string>& options);
int doctor_command(const CourseFile& settings);

int handout_command(const CourseFile& settings, const KitRequest& request);
int calibrate_command(const CourseFile& settings, const KitRequest& request);
int gradescope_command(const CourseFile& settings, const KitRequest& request);
int grade_command(const CourseFile& settings, const GradeRequest& request);
void grade_part_command(const CourseFile& settings, const fs::path& out, std::size_t parts,
                        std::size_t index);

}  // namespace warplab
