// Grades every file whose verdict is known. WARPLAB_ONLY=REGEX narrows it to the paths that match,
// and WARPLAB_VERBOSE=1 prints each report.
#include <fmt/format.h>

#include <algorithm>

#include "catch.hpp"
#include "report/report.hpp"
#include "selfcheck/expectations.hpp"
#include "selfcheck/skipping.hpp"
#include "system/heap.hpp"
#include "system/pattern.hpp"

using namespace warplab;

namespace {

constexpr std::uint64_t seed = 4711;

void expect(const Expectation& expected, const Result& result, const Backend& backend) {
    const std::string report =
        display_path(result.file) + "\n" + format_result(result, {backend.name, "", seed});
    if (std::getenv("WARPLAB_VERBOSE") != nullptr) fmt::print("{}\n", report);
    std::fflush(stdout);
    INFO(report);
    const Finding first = result.findings.empty() ? Finding{} : result.findings.front();
    CHECK(expected.verdicts.contains(std::string(name_of(result.verdict))));
    if (!expected.finding.empty())
        CHECK((result.findings.empty() ? "" : first.kind_name()) == expected.finding);
    const auto is_marked = [&](const Site& site) { return expected.lines.contains(site.line); };
    if (!expected.lines.empty()) CHECK(std::any_of(first.sites.begin(), first.sites.end(), is_marked));
}

void expect_all(std::vector<Expectation> expectations, const Backend& backend) {
    keep_freed_memory();
    const char* only = std::getenv("WARPLAB_ONLY");
    const Pattern wanted(only != nullptr ? only : "");
    std::erase_if(expectations,
                  [&](const auto& each) { return !wanted.find_in(each.submission.file.string()); });
    std::vector<Submission> submissions(expectations.size());
    std::transform(expectations.begin(), expectations.end(), submissions.begin(),
                   [](const Expectation& each) { return each.submission; });
    std::size_t done = 0;
    grade(submissions, backend, seed,
          [&](const Result& result) { expect(expectations[done++], result, backend); });
    CHECK(done == expectations.size());
}

/// A file that hangs would slow those that run beside it, so the two kinds go apart.
std::vector<Expectation> kept_on_gpu(const Course& course, bool hanging) {
    std::vector<Expectation> kept = kept_submissions(course, "gpu");
    std::erase_if(kept,
                  [&](const Expectation& each) { return each.verdicts.contains("timeout") != hanging; });
    return kept;
}

template <class Select>
void expect_on_gpu(const Select& select) {
    if (skipped_without_gpu()) return;
    expect_all(select(load_course(kit_root())), gpu_backend());
}

template <class Select>
void expect_on_emulator(const Select& select) {
    if (skipped_without_clang()) return;
    expect_all(select(load_course(kit_root())), emulator_backend());
}

}  // namespace

TEST_CASE("on the emulator, every solution passes", "[emulator]") {
    expect_on_emulator(solutions);
}

TEST_CASE("on the emulator, every record is right", "[emulator]") {
    expect_on_emulator(records);
}

TEST_CASE("on the emulator, every starter fails for the reason that it teaches", "[emulator]") {
    expect_on_emulator(starters);
}

TEST_CASE("on the emulator, the solution that an exercise must beat fails it", "[emulator]") {
    expect_on_emulator(beaten_solutions);
}

TEST_CASE("on the emulator, every kept submission gets its verdict and line", "[emulator]") {
    expect_on_emulator([](const Course& course) { return kept_submissions(course, "emulator"); });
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

TEST_CASE("on a GPU, the solution that an exercise must beat fails it", "[gpu]") {
    expect_on_gpu(beaten_solutions);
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
