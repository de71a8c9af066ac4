// A class: who is in it, what each student sent, and how it was graded.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "classroom/adjustments.hpp"
#include "course/course_file.hpp"
#include "result/result.hpp"

namespace warplab {

/// Something about a file or a student that the marks do not show.
struct Remark {
    std::string file;
    std::string cause;
    bool serious = false;  ///< It may cost points, so someone should look at it.
};

/// What a student sent for one exercise.
struct Work {
    std::string origin;  ///< Where it lay in what arrived.
    /// Contents by path: the file under its starter's name, and what it includes, such as "../mine.cuh".
    /// Empty if nothing can be graded.
    std::map<std::string, std::string> files;
    std::string absence;  ///< Why there are no files.
    std::string guess;    ///< Why the file was taken although it lacks the starter's name, or empty.
    std::string rival;    ///< Another file that may be the answer, or empty. It holds back a zero.
    Result result;
    bool untouched = false;  ///< It is the starter.
    bool copied = false;     ///< It is nearly the reference solution.
    bool late = false;       ///< By its name from Canvas.
    std::string sender;      ///< The same for all members of a group.
};

/// What a student gets for an exercise or a part.
struct Mark {
    std::optional<double> score;  ///< After lateness and adjustments.
    double penalty = 0;           ///< The points that lateness cost.
    bool excused = false;
    std::string doubt;  ///< Why there is no score, unless it is excused.
};

enum class Service { none, canvas, moodle };

struct Student {
    std::string name;  ///< Distinct within the class.
    std::string id;    ///< The roster's, Canvas's or Moodle's, or empty.
    std::string slug;  ///< A safe and distinct name for files.
    std::string group;
    bool late = false;
    std::optional<double> days_late;  ///< Canvas does not say.
    bool trial = false;               ///< Canvas's test student, who is in no statistic.
    std::optional<std::size_t> row;   ///< In the gradebook. It is known only on a certain match.
    Service service = Service::none;
    std::string reply;       ///< How a file's name must begin for the service to hand it to this student.
    std::vector<Work> work;  ///< One for each of the class's exercises.
    std::vector<Remark> remarks;
    std::vector<Adjustment> adjustments;
    std::vector<Mark> marks;  ///< One for each of the class's items.
    Mark total;
};

/// A mark, a verdict or a gradebook's cell that differs from what it was.
struct Change {
    std::string student;
    std::string what;
    std::string before;
    std::string after;
    std::string cause;
    int run = 0;
};

struct Class {
    std::string title;
    std::vector<Exercise> exercises;
    std::vector<Part> parts;
    LatePolicy late;
    std::vector<Student> students;
    std::vector<Remark> remarks;  ///< On what belongs to no one student.
    std::vector<Change> changes;  ///< Those of this run.

    /// All that earns points: the exercises, named by their numbers, and then the parts.
    [[nodiscard]] std::vector<Part> items() const;
    [[nodiscard]] double full_marks() const;
};

/// A score as pages and spreadsheets show it: "87.5", or "" for none.
std::string score_text(const std::optional<double>& score);

/// The same, with "EX" for an excused one.
std::string mark_text(const Mark& mark);

/// "Late by 2 days 3 hours", "Late" or "".
std::string lateness_text(const Student& student);

}  // namespace warplab
