// The command line of `warplab`.
#include "cli/arguments/common.hpp"
#include "cli/private_lessons.hpp"
#include "cli/study.hpp"
#include "report/report.hpp"
#include "system/heap.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

constexpr int fault_status = 2;

/// The course decides which commands there are, so its file is looked for before the rest is parsed.
fs::path take_course_argument(std::vector<std::string>& words) {
    for (auto word = words.begin(); word != words.end() && *word != "--"; ++word) {
        const bool apart = *word == "--course" && word + 1 != words.end();
        if (!apart && !word->starts_with("--course=")) continue;
        fs::path file = apart ? word[1] : word->substr(word->find('=') + 1);
        words.erase(word, word + (apart ? 2 : 1));
        return file;
    }
    return {};
}

void accept_course(CLI::App& command) {
    command.add_option("--course")->description("A course file: exercises, scoring and private lessons");
    for (CLI::App* inner : command.get_subcommands({})) accept_course(*inner);
}

int run_command_line(int argc, char** argv) {
    std::vector<std::string> words(argv + 1, argv + argc);
    for (auto word = words.begin(); word != words.end() && *word != "--"; ++word) {
        if (word->starts_with("-std=")) word->insert(0, "-");  // As compilers spell it.
    }
    std::vector<std::string> all = words;
    CourseFile settings = load_course_file(take_course_argument(words));
    load_private_lessons(settings.all);
    Session session{settings, words};
    // The first word after -- may still be the file.
    if (const auto mark = std::ranges::find(all, "--"); mark != all.end() && words.at(0) == "exec") {
        const bool has_file = std::any_of(all.begin(), mark, [](const std::string& word) {
            std::error_code no_file;
            return fs::is_regular_file(word, no_file) && !word.ends_with(".yaml");
        });
        const auto first = std::min(mark + (has_file ? 1 : 2), all.end());
        session.passed_on.assign(first, all.end());
        all.erase(has_file ? mark : first, all.end());
    }
    std::ranges::reverse(all);
    CLI::App app("Learn CUDA by writing kernels that are checked and timed.", "warplab");
    app.set_version_flag("--version", WARPLAB_VERSION);
    app.require_subcommand(0, 1);
    add_study_commands(app, session);
    add_student_commands(app, session);
    add_instructor_commands(app, session);
    accept_course(app);
    app.footer(
        "The launcher adds `warplab build` (all of the kit at once), `warplab bench` (the benchmarks)\nand "
        "`warplab test` (the kit's own tests).");
    try {
        app.parse(all);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : fault_status;
    } catch (const Rejection& rejection) {
        const Verdict verdict = verdict_for(rejection.findings.front().kind);
        fmt::print(stderr, "\n{} ({})\n", name_of(verdict), rejection.findings.front().kind_name());
        for (const Finding& finding : rejection.findings) fmt::print(stderr, "\n{}", format_finding(finding));
        return exit_status({{.verdict = verdict}});
    }
    return app.get_subcommands().empty() ? status_command({settings.chosen, ""}) : session.status;
}

}  // namespace
}  // namespace warplab

int main(int argc, char** argv) {
    warplab::keep_freed_memory();
    try {
        return warplab::run_command_line(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "warplab: %s\n", warplab::printable(error.what()).c_str());
        return warplab::fault_status;
    }
}
