// The commands of `warplab`. Each returns its exit status, or throws: a Rejection if the user's CUDA is at
// fault.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "compile/build.hpp"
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
    BuildOptions options;
    std::vector<std::string> arguments;
    std::string backend = "auto";
    std::uint64_t seed = 0;
    std::uint64_t budget = 1000;  ///< Millions of warp instructions.
    std::string checks;           ///< Empty for all.
    bool fast_math = false;
    bool profile = false;
    bool unoptimised = false;
    bool sample = false;
};

struct CheckOutput {
    bool json = false;
    bool verbose = false;
    std::string dump;  ///< A folder, or empty.
};

struct TraceRequest {
    std::vector<std::string> arguments;
    std::string output;
    std::optional<unsigned> case_number;
    std::optional<unsigned> block;
    std::optional<unsigned> launch;  ///< From 1.
    std::uint64_t budget = 100;      ///< Millions of warp instructions.
    bool optimised = false;
};

/// What `run` computes with.
struct RunChoice {
    std::string backend;
    std::string file;      ///< A student's, or empty.
    std::string exercise;  ///< That the file is for, or empty if the file's name and text are to tell.
};

int trace_command(const CourseFile& settings, Selection selection, const TraceRequest& request);
int exec_command(const ExecRequest& request, const std::optional<NamedCard>& card);
int profile_command(const Course& course, const Selection& selection);
int check_command(const Course& course, const Selection& selection, const CheckOutput& output);
int docs_command(const std::string& out);
int run_lesson_command(const Lesson& lesson, const RunChoice& choice,
                       const std::map<std::string, std::string>& options);
int doctor_command(const CourseFile& settings);

}  // namespace warplab
