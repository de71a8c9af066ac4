// One run of `grade`, before and after its checks.
#pragma once

#include "classroom/gradebook.hpp"
#include "classroom/plan.hpp"

namespace warplab {

struct RunInputs {
    fs::path submissions;
    fs::path out;
    std::vector<std::string> exercises;
    fs::path gradebook;
    std::string column;
    fs::path adjustments;
    bool overwrite = false;
};

class GradingRun {
public:
    /// Adds the submissions to what the output folder holds. Throws InputError, and then has changed nothing.
    GradingRun(const CourseFile& settings, const RunInputs& inputs);

    /// Gives the marks, once the work has its results, and writes the outputs.
    void finish(const Plan& plan);

    Class graded;

private:
    fs::path out_;
    bool overwrite_;
    std::optional<Gradebook> gradebook_;
    Descriptor lock_;
    ClassRecord record_;
};

}  // namespace warplab
