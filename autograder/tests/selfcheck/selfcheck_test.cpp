// Grades every file whose verdict is known. WARPLAB_ONLY=REGEX narrows it to the paths that match,
// and WARPLAB_VERBOSE=1 prints each report. The emulator takes only a part of the costly groups, unless one
// of WARPLAB_FULL and WARPLAB_ONLY is set.
#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "authoring/expectations.hpp"
#include "catch.hpp"
#include "only.hpp"
#include "report/report.hpp"
#include "selfcheck/skipping.hpp"
#include "system/heap.hpp"
#include "system/text.hpp"

using namespace warplab;

namespace {

constexpr std::uint64_t seed = 4711;

/// Each record, as it is and with any filter forced on, as the last two exercises whose function it defines.
/// No bar, gate or required construct applies.
std::vector<Expectation> records(const Course& course) {
    std::vector<Expectation> all;
    std::vector<Exercise> exercises = all_exercises(course);
    std::erase_if(exercises, [](const Exercise& each) { return !each.has_record; });
    for (std::size_t i = 0; i < exercises.size(); ++i) {
        Exercise exercise = exercises[i];
        if (i + 2 < exercises.size() && exercises[i + 2].lesson == exercise.lesson) continue;
        exercise.libraries = {"cub"};
        exercise.sharing.reset();
        exercise.requirements.clear();
        exercise.speed.reset();
        exercise.gates.clear();
        const fs::path forced =
            kit_root() / "autograder" / "tests" / "records" / (exercise.lesson + "/forced.cu");
        all.push_back({{exercise, exercise.record().value()}, "passed"});
        if (fs::exists(forced)) all.push_back({{exercise, forced}, "passed"});
    }
    return all;
}

/// The files of submissions/, and those that its edited.yaml describes.
std::vector<fs::path> kept_files() {
    static const ScratchFolder scratch;
    const fs::path folder = kit_root() / "autograder" / "tests" / "submissions";
    std::vector<fs::path> files = cuda_files_in("submissions");
    for (const auto& entry : YAML::LoadFile(folder / "edited.yaml")) {
        const fs::path name = entry.first.as<std::string>();
        std::string text =
            read_file((folder / name).replace_filename(entry.second["from"].as<std::string>()));
        text.replace(0, text.find("#include"), entry.second["opening"].as<std::string>());
        for (const YAML::Node& edit : entry.second["edits"]) {
            const auto old = edit["old"].as<std::string>();
            INFO(name << ": " << old);
            REQUIRE((text.find(old) != std::string::npos && text.find(old) == text.rfind(old)));
            text = replace_all(text, old, edit["new"].as<std::string>());
        }
        files.push_back(scratch.path() / "submissions" / name);
        fs::create_directories(files.back().parent_path());
        write_file(files.back(), text);
    }
    return files;
}

std::vector<Expectation> kept_submissions(const Course& course, const std::string& backend) {
    std::vector<Expectation> all;
    for (const fs::path& file : kept_files()) all.push_back(read_kept(course, file, backend));
    return all;
}

void expect(const Expectation& expected, const Result& result, const Backend& backend) {
    const std::string report =
        display_path(result.file) + "\n" + format_result(result, {backend.name, "", seed});
    if (std::getenv("WARPLAB_VERBOSE") != nullptr) fmt::print("{}\n", report);
    std::fflush(stdout);
    INFO(report);
    CHECK(complaint_about(expected, result) == "");
}

void expect_all(std::vector<Expectation> expectations, const Backend& backend) {
    keep_freed_memory();
    std::erase_if(expectations, [](const Expectation& each) { return !is_chosen(each.submission.file); });
    std::vector<Submission> submissions(expectations.size());
    std::transform(expectations.begin(), expectations.end(), submissions.begin(),
                   [](const Expectation& each) { return each.submission; });
    std::size_t done = 0;
    grade(submissions, backend, seed,
          [&](const Result& result) { expect(expectations[done++], result, backend); });
    CHECK(done == expectations.size());
}

/// Keeps one in `step` of those that pass the test, and all others.
template <class IsCostly>
std::vector<Expectation> thinned(std::vector<Expectation> all, std::size_t step, const IsCostly& is_costly) {
    if (std::getenv("WARPLAB_FULL") != nullptr || std::getenv("WARPLAB_ONLY") != nullptr) return all;
    std::size_t seen = 0;
    std::erase_if(all, [&](const Expectation& each) { return is_costly(each) && ++seen % step != 0; });
    return all;
}

bool always(const Expectation& /*each*/) {
    return true;
}

/// A file that hangs would slow those that run beside it, so the two kinds go apart.
std::vector<Expectation> kept_on_gpu(const Course& course, bool hanging) {
    std::vector<Expectation> kept = kept_submissions(course, "gpu");
    std::erase_if(kept, [&](const Expectation& each) { return (each.verdict == "timeout") != hanging; });
    return kept;
}

/// The course, once WARPLAB_ONLY is known to leave something to check.
Course course_to_check() {
    Course course = load_course(kit_root());
    std::vector<fs::path> files = cuda_files_in("records");
    for (const auto& group :
         {solutions(course), starters(course), records(course), kept_submissions(course, "emulator")}) {
        for (const Expectation& each : group) files.push_back(each.submission.file);
    }
    require_a_chosen_file(files);
    return course;
}

template <class Select>
void expect_on_gpu(const Select& select) {
    const Course course = course_to_check();
    if (skipped_without_gpu()) return;
    expect_all(select(course), gpu_backend());
}

template <class Select>
void expect_on_emulator(const Select& select) {
    const Course course = course_to_check();
    if (skipped_without_clang()) return;
    expect_all(select(course), emulator_backend());
}

}  // namespace

TEST_CASE("on the emulator, every solution passes", "[emulator]") {
    expect_on_emulator(solutions);
}

TEST_CASE("on the emulator, every record is right", "[emulator]") {
    expect_on_emulator([](const Course& course) { return thinned(records(course), 3, always); });
}

TEST_CASE("on the emulator, every starter fails for the reason that it teaches", "[emulator]") {
    expect_on_emulator(starters);
}

TEST_CASE("on the emulator, other exercises' files fail unless the manifest accepts them", "[emulator]") {
    expect_on_emulator([](const Course& course) { return thinned(borrowed_files(course), 13, always); });
}

TEST_CASE("on the emulator, every kept submission gets its verdict and line", "[emulator]") {
    expect_on_emulator([](const Course& course) {
        const auto is_right = [](const Expectation& each) { return each.verdict == "passed"; };
        return thinned(thinned(kept_submissions(course, "emulator"), 7, is_right), 2, std::not_fn(is_right));
    });
}

TEST_CASE("on a GPU, every solution passes", "[gpu]") {
    expect_on_gpu(solutions);
}

TEST_CASE("on a GPU, every record is right", "[gpu]") {
    expect_on_gpu(records);
}

TEST_CASE("on a GPU, every starter fails for the reason that it teaches", "[gpu]") {
    expect_on_gpu(starters);
}

TEST_CASE("on a GPU, other exercises' files fail unless the manifest accepts them", "[gpu]") {
    expect_on_gpu([](const Course& course) {
        // One that is accepted may still miss a card's bar.
        std::vector<Expectation> files = borrowed_files(course);
        std::erase_if(files, [](const Expectation& each) { return each.verdict == "passed"; });
        return files;
    });
}

TEST_CASE("on a GPU, every kept submission gets its verdict and line", "[gpu]") {
    expect_on_gpu([](const Course& course) { return kept_on_gpu(course, false); });
}

TEST_CASE("on a GPU, a hung kernel ends and the next file is still graded", "[gpu][hang]") {
    expect_on_gpu([](const Course& course) {
        std::vector<Expectation> files = kept_on_gpu(course, true);
        for (Expectation& each : files) each.submission.exercise.limits.time = Seconds(2);
        files.push_back(solutions(course).front());
        return files;
    });
}
