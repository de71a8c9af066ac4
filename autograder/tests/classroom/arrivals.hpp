// Builds what an instructor downloads, and grades it with no compiler.
#pragma once

#include <fmt/format.h>

#include "catch.hpp"
#include "classroom/grading_run.hpp"
#include "classroom/zip.hpp"
#include "system/json_file.hpp"

namespace warplab {

inline const std::string first_file = "1-first-kernel.cu";

/// An output folder over several runs. A file passes if it holds the word "right".
class Term {
public:
    explicit Term(const std::string& course = "exercises: [1.1]\n") : course_(course) {}

    /// These hold from the next run on.
    void roster(const std::string& text) { course_ += "roster: " + put("roster.csv", text).string() + "\n"; }
    void gradebook(const std::string& text) { inputs.gradebook = put("export.csv", text); }
    void adjust(const std::string& rows) {
        inputs.adjustments = put("adjustments.csv", "student,exercise,action,value,comment\n" + rows);
    }

    Class grade(const FileTree& download) { return grade_path(put("class.zip", zipped(download))); }

    Class grade_path(const fs::path& submissions) {
        inputs.submissions = submissions;
        inputs.out = out();
        GradingRun run(load_course_file(put("course.yaml", course_)), inputs);
        for (Student& student : run.graded.students) {
            for (Work& work : student.work) {
                if (work.files.empty()) continue;
                const bool right =
                    work.files.at(work.result.file.filename()).find("right") != std::string::npos;
                work.result.verdict = right ? Verdict::passed : Verdict::wrong_answer;
                work.result.findings.resize(right ? 0 : 1);
            }
        }
        run.finish({});
        return run.graded;
    }

    [[nodiscard]] fs::path out() const { return folder_.path() / "out"; }
    [[nodiscard]] std::string read(const fs::path& output) const { return read_file(out() / output); }

    fs::path put(const fs::path& name, const std::string& text) {
        fs::create_directories((folder_.path() / name).parent_path());
        write_file(folder_.path() / name, text);
        return folder_.path() / name;
    }

    RunInputs inputs;

private:
    std::string course_;
    ScratchFolder folder_;
};

/// The class that this zip holds, for exercise 1.1.
inline Class class_of(const FileTree& files, const std::string& roster = "") {
    Term term;
    if (!roster.empty()) term.roster(roster);
    return term.grade(files);
}

using Texts = std::map<std::string, std::string>;

/// What each student is graded on, or "" for nothing.
inline Texts graded_texts(const Class& graded) {
    Texts texts;
    for (const Student& student : graded.students) {
        const auto& files = student.work.front().files;
        texts[student.name] = files.empty() ? "" : files.at(first_file);
    }
    return texts;
}

inline Texts totals_of(const Class& graded) {
    Texts totals;
    for (const Student& student : graded.students) totals[student.name] = mark_text(student.total);
    return totals;
}

/// A Canvas export of the students 11, 12 and so on, who are named A, B and so on.
inline std::string canvas_export(const std::vector<std::string>& cells) {
    std::string text = "Student,ID,SIS User ID,Section,Lab (77)\n    Points Possible,,,,10.00\n";
    for (std::size_t i = 0; i < cells.size(); ++i)
        text += fmt::format("\"Student, {}\",{},u{},S,{}\n", static_cast<char>('A' + i), 11 + i, i, cells[i]);
    return text;
}

}  // namespace warplab
