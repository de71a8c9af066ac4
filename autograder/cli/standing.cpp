// warplab, warplab next and warplab list
#include <fmt/format.h>

#include <algorithm>

#include "cli/study.hpp"
#include "course/workspace.hpp"
#include "report/json.hpp"
#include "system/terminal.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

std::string tally_line(const Desk& desk, const Progress& progress) {
    std::string marks;
    std::size_t passed = 0;
    std::size_t all = 0;
    for (const Lesson& lesson : desk.course) {
        for (const Exercise& exercise : lesson.exercises) {
            const bool done = progress.of(exercise).passed();
            marks += done ? paint("#", Ink::green) : ".";
            passed += done ? 1 : 0;
            ++all;
        }
        if (&lesson != &desk.course.back()) marks += ' ';
    }
    return fmt::format("[{}]  {} of {} passed\n", marks, passed, counted(all, "exercise"));
}

std::string heading_for(const Exercise& exercise) {
    return fmt::format("{}{}: {}", paint(exercise.number + " " + exercise.name, Ink::bold),
                       exercise.advanced ? " (advanced)" : "", exercise.idea);
}

constexpr const char* finished =
    "You have passed every exercise. Compare yours with `warplab solution`, or try your own data with\n"
    "`warplab run`.\n";

bool is_edited(const Desk& desk, const Exercise& exercise, const Standing& standing) {
    const fs::path file = desk.work / exercise.file;
    if (!fs::is_regular_file(file)) return false;
    const std::string known =
        standing.verdict.empty() ? fingerprint_of_file(exercise.starter()) : standing.fingerprint;
    return fingerprint_of_file(file).empty() || !has_fingerprint(read_file(file), known);
}

std::string state_of(const Exercise& exercise, const Standing& standing, bool edited) {
    if (standing.verdict.empty()) return edited ? "not checked yet" : paint("to do", Ink::faint);
    const bool slow = standing.verdict == "too-slow";
    return paint(replace_all(standing.verdict, "-", " "), standing.passed() ? Ink::green
                                                          : slow            ? Ink::yellow
                                                                            : Ink::red) +
           (slow ? fmt::format(", {:g}/{:g}", standing.score, exercise.points) : "") +
           fmt::format(" ({}){}", standing.backend, edited ? ", edited since" : "");
}

Json list_json(const Desk& desk, const Progress& progress) {
    const std::optional<Exercise> next = progress.next(desk.course);
    Json rows = Json::array();
    for (const Exercise& exercise : select_exercises(desk.course, {})) {
        const Standing standing = progress.of(exercise);
        const auto if_checked = [&](const Json& value) { return standing.verdict.empty() ? Json() : value; };
        rows.push_back({{"exercise", exercise.number},
                        {"name", exercise.name},
                        {"file", (desk.work / exercise.file).string()},
                        {"advanced", exercise.advanced},
                        {"verdict", if_checked(standing.verdict)},
                        {"score", if_checked(standing.score)},
                        {"max_score", exercise.points},
                        {"backend", if_checked(standing.backend)},
                        {"edited", is_edited(desk, exercise, standing)}});
    }
    return {{"format", 1}, {"next", next ? Json(next->number) : Json()}, {"exercises", rows}};
}

}  // namespace

int status_command(const Desk& desk) {
    const Progress progress = load_progress(desk.work);
    fmt::print("{}\n", tally_line(desk, progress));
    const std::optional<Exercise> next = progress.next(desk.course);
    fmt::print("{}\n", next ? "You are at " + heading_for(*next) + "\n" : finished);
    if (next) fmt::print("  warplab next     names the lesson to read and the file to edit\n");
    fmt::print(
        "  warplab watch    checks a file each time that you save it\n"
        "  warplab list     shows every exercise\n"
        "  warplab --help   shows every command\n");
    return 0;
}

int next_command(const Desk& desk, const std::string& name) {
    const Progress progress = load_progress(desk.work);
    const std::optional<Exercise> exercise =
        name.empty() ? progress.next(desk.course) : select_exercises(desk.course, {name}).front();
    fmt::print("{}\n", tally_line(desk, progress));
    if (!exercise) {
        fmt::print("{}", finished);
        return 0;
    }
    const fs::path file = work_file(desk.work, *exercise);
    desk.remember([&](Progress& saved) { saved.current = exercise->number; });
    fmt::print("{}\n\n  Read    {}\n  Edit    {}\n  Check   warplab check {}, or warplab watch\n",
               heading_for(*exercise), display_path(exercise->lesson_folder() / "README.md"),
               paint(display_path(file), Ink::cyan), exercise->number);
    if (!exercise->hints.empty()) fmt::print("  Stuck?  warplab hint\n");

    Progress skipping = progress;
    skipping.current = exercise->number;
    skipping.standings[exercise->number].verdict = "passed";
    if (const auto after = skipping.next(desk.course); after && exercise->advanced)
        fmt::print("\nTo leave it for later: warplab next {}\n", after->number);
    return 0;
}

int list_command(const Desk& desk, bool json) {
    const Progress progress = load_progress(desk.work);
    if (json) {
        fmt::print("{}", json_text(list_json(desk, progress)));
        return 0;
    }
    const std::optional<Exercise> next = progress.next(desk.course);
    for (const Lesson& lesson : desk.course) {
        fmt::print("{}\n", paint(fmt::format("{} {}", lesson.number, lesson.title), Ink::bold));
        for (const Exercise& exercise : lesson.exercises) {
            const Standing standing = progress.of(exercise);
            fmt::print("{} {} {:<30}{}\n", next && next->number == exercise.number ? ">" : " ",
                       exercise.number, exercise.name + (exercise.advanced ? " (advanced)" : ""),
                       state_of(exercise, standing, is_edited(desk, exercise, standing)));
        }
    }
    fmt::print("\n{}", tally_line(desk, progress));
    return 0;
}

}  // namespace warplab
