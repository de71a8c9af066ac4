// Grades one-edit mutants of the solutions. Each must fail, unless survivors.yaml says why it does not.
// A seeded sample is graded. WARPLAB_MUTANTS=REGEX grades those whose exercise and name match, so `.` grades
// all.
#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "catch.hpp"
#include "check/grade.hpp"
#include "lesson/random.hpp"
#include "mutants/mutations.hpp"
#include "report/report.hpp"
#include "selfcheck/skipping.hpp"
#include "system/heap.hpp"
#include "system/pattern.hpp"

using namespace warplab;

namespace {

constexpr std::uint64_t seed = 4711;

struct Entry {
    Exercise exercise;
    Mutant mutant;
    bool survives = false;
    bool is_harmless = false;
};

std::vector<Entry> all_entries() {
    const YAML::Node survivors = YAML::LoadFile(kit_root() / "autograder/tests/mutants/survivors.yaml");
    std::vector<Entry> entries;
    for (Exercise exercise : select_exercises(load_course(kit_root()), {})) {
        std::map<std::string, bool> listed;  // With whether it is harmless.
        for (const YAML::Node& item : survivors[exercise.number]) {
            CHECK(!item["why"].as<std::string>().empty());
            for (const YAML::Node& name : item["mutants"]) listed[name.as<std::string>()] = !item["unseen"];
        }
        exercise.limits.emulated_time = Seconds(20);  // Some mutants' host code never ends.
        for (const Mutant& mutant : mutants_of(read_file(exercise.solution()))) {
            const auto found = listed.extract(mutant.name);
            entries.push_back({exercise, mutant, !found.empty(), found && found.mapped()});
        }
        CHECK(listed == std::map<std::string, bool>{});
    }
    return entries;
}

template <class Inspect>
void grade_entries(std::vector<Entry> entries, const Backend& backend, const Inspect& inspect) {
    keep_freed_memory();
    if (const char* wanted = std::getenv("WARPLAB_MUTANTS")) {
        const Pattern pattern(wanted);
        std::erase_if(entries, [&](const Entry& each) {
            return !pattern.find_in(each.exercise.number + " " + each.mutant.name);
        });
    }
    REQUIRE(!entries.empty());
    const ScratchFolder folder;
    std::vector<Submission> submissions;
    for (const Entry& entry : entries) {
        submissions.push_back({entry.exercise, folder.path() / fmt::format("{}.cu", submissions.size())});
        write_file(submissions.back().file, entry.mutant.text);
    }
    std::size_t done = 0;
    grade(submissions, backend, seed, [&](const Result& result) {
        const Entry& entry = entries[done++];
        const std::string kind = result.findings.empty() ? "passed" : result.findings.front().kind_name();
        fmt::print("{}  {:<14} {}\n", entry.exercise.number, kind, entry.mutant.name);
        std::fflush(stdout);
        INFO(entry.mutant.name << "\n" << format_result(result, {backend.name, "", seed}));
        inspect(entry, result.verdict);
    });
}

}  // namespace

TEST_CASE("every solution has mutants, and they are over 600") {
    std::set<std::string> mutated;
    const std::vector<Entry> entries = all_entries();
    for (const Entry& entry : entries) mutated.insert(entry.exercise.number);
    CHECK(mutated.size() == select_exercises(load_course(kit_root()), {}).size());
    CHECK(entries.size() > 600);
}

TEST_CASE("on the emulator, just the listed mutants pass") {
    if (skipped_without_clang()) return;
    std::vector<Entry> entries = all_entries();
    if (std::getenv("WARPLAB_MUTANTS") == nullptr) {
        constexpr std::size_t sample = 16;
        Random random(seed);
        for (std::size_t i = 0; i < sample; ++i)
            std::swap(entries[i], entries[i + random.below(entries.size() - i)]);
        entries.resize(sample);
    }
    grade_entries(entries, emulator_backend(), [](const Entry& entry, Verdict verdict) {
        CHECK((verdict == Verdict::passed) == entry.survives);
        CHECK(verdict != Verdict::compile_error);  // Then it would test nothing.
        CHECK(verdict != Verdict::not_graded);
    });
}

TEST_CASE("on a GPU, the harmless mutants are right", "[gpu]") {
    if (skipped_without_gpu()) return;
    std::vector<Entry> entries = all_entries();
    std::erase_if(entries, [](const Entry& each) { return !each.is_harmless; });
    for (Entry& entry : entries) entry.exercise.speed.reset();
    grade_entries(entries, gpu_backend(),
                  [](const Entry&, Verdict verdict) { CHECK(verdict == Verdict::passed); });
}
