// The checks that a class needs, kept in OUT/state so that other processes can share them and a crash loses
// none.
#pragma once

#include <cstdint>

#include "classroom/student.hpp"
#include "course/course_file.hpp"

namespace warplab {

/// One check. Students who sent the same files share it.
struct Task {
    std::string key;  ///< A fingerprint of all that the outcome depends on.
    Exercise exercise;
    fs::path file;  ///< Within the task's folder.
};

struct Plan {
    fs::path out;
    fs::path submissions;
    std::string backend;
    std::uint64_t seed = 0;
    bool sandboxed = true;
    std::vector<Task> tasks;

    [[nodiscard]] fs::path state() const { return out / "state"; }
    [[nodiscard]] fs::path folder_of(const Task& task) const { return state() / "files" / task.key; }
    /// A process whose known file fails leaves the reason here, for the one that started it.
    [[nodiscard]] fs::path failure() const { return state() / "failure.txt"; }
    [[nodiscard]] fs::path result_of(const Task& task) const {
        return state() / "results" / (task.key + ".json");
    }

    /// A check that the machine failed is not finished.
    [[nodiscard]] bool is_finished(const Task& task) const;
    [[nodiscard]] std::vector<Task> unfinished() const;
};

/// Random, and small enough for any reader of JSON to keep it exact.
std::uint64_t new_class_seed();

/// Creates the output folder, for its owner alone, and locks it for as long as the result lives.
/// Throws InputError if it is in use, or holds other things that grading would replace.
Descriptor claim_output(const fs::path& out);

/// The plan that an earlier run left, without its tasks.
std::optional<Plan> earlier_plan(const fs::path& out);

/// Adds a task for each distinct piece of work, and writes the files out.
void add_tasks(Plan& plan, const Class& graded);

/// Records the plan with the tasks that are not finished.
void save_plan(const Plan& plan);

Plan load_plan(const fs::path& out, const Course& course);

/// Gives each piece of work its result. One that has none stays `not-graded`.
void collect_results(const Plan& plan, Class& graded);

}  // namespace warplab
