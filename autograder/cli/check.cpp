// warplab check
#include <fmt/format.h>

#include "cli/study.hpp"
#include "cli/submissions.hpp"
#include "report/report.hpp"
#include "system/terminal.hpp"

namespace warplab {

int check_command(const Course& course, const Selection& selection, bool json) {
    const std::vector<Submission> submissions = submissions_for(course, selection);
    Backend backend = choose_backend(selection.backend);
    backend.times_records = true;
    const Circumstances circumstances{backend.name, backend.device, selection.seed, wants_colour()};
    fmt::print(json ? stderr : stdout, "Checking on the {} back end: {}.\n", backend.name, backend.device);
    std::fflush(stdout);

    const Desk desk(course, selection.work);
    const bool own_work = !selection.solutions && !selection.starter && selection.file.empty();
    std::vector<std::string> contents;
    contents.reserve(submissions.size());
    for (const Submission& submission : submissions) contents.push_back(fingerprint_of_file(submission.file));
    if (own_work && submissions.size() == 1)
        desk.remember([&](Progress& progress) { progress.current = submissions.front().exercise.number; });

    std::size_t done = 0;
    const auto show_count = [&] {
        show_status(done == submissions.size()
                        ? ""
                        : fmt::format("Checking: {} of {} done", done, submissions.size()));
    };
    const auto print = [&](const Result& result) {
        show_status("");
        if (own_work) desk.record(result, backend.name, contents[done]);
        if (!json) fmt::print("\n{}", format_result(result, circumstances));
        std::fflush(stdout);
        ++done;
        show_count();
    };
    show_count();
    const std::vector<Result> results = grade(submissions, backend, selection.seed, print);
    if (json) {
        fmt::print("{}", format_json(results, circumstances));
    } else if (results.size() > 1) {
        fmt::print("\n{}", format_summary(results));
    }
    if (own_work && !json && exit_status(results) == 0) fmt::print("\n  Next: warplab next\n");
    return exit_status(results);
}

}  // namespace warplab
