#include <algorithm>

#include "catch.hpp"
#include "classroom/slurm.hpp"
#include "classroom/stored_result.hpp"

using namespace warplab;

TEST_CASE("a stored result of format 1 opens, and takes the course's points") {
    const ScratchFolder folder;
    const fs::path file = folder.path() / "result.json";
    write_file(file,
               R"({"format": 1, "findings": [{"kind": "speed", "title": "Slow", "input": "", "sites": [],
        "detail": "", "advice": ""}], "notes": [], "graded_on": "counters", "gates": [], "counted_input": "",
        "efficiency": 0.5, "device": "card"})");
    Exercise exercise = find_exercise(load_course(kit_root()), "1.4");
    exercise.points = 10;
    Result result = stored_result(file, exercise).value();
    CHECK(score_of(result) == 8.0);

    result.speed = {.gpu_ms = 2, .cpu = {.one_core_ms = 50}, .reference_ms = 1};
    store_result(file, result);
    const Speed speed = stored_result(file, exercise).value().speed.value();
    CHECK(speed.speedup() == 25);
    CHECK(speed.reference_ms == 1.0);

    write_file(file, "{\"form");
    CHECK_FALSE(stored_result(file, exercise));
}

TEST_CASE("a check that the machine failed is run again") {
    const ScratchFolder folder;
    const Plan plan{.out = folder.path(), .tasks = {{"a"}, {"b"}, {"c"}}};
    fs::create_directories(plan.state() / "results");
    store_result(plan.result_of(plan.tasks[0]), {.findings = {{.kind = FindingKind::race}}});
    store_result(plan.result_of(plan.tasks[1]), {.findings = {{.kind = FindingKind::machine}}});
    REQUIRE(plan.unfinished().size() == 2);
    CHECK(plan.unfinished().front().key == "b");
}

TEST_CASE("a kind of a private lesson's own keeps its name") {
    const ScratchFolder folder;
    Finding finding;
    finding.set_kind("unsorted");
    store_result(folder.path() / "result", {.findings = {finding}});
    const Result result = stored_result(folder.path() / "result", {}).value();
    CHECK(result.findings.at(0).kind_name() == "unsorted");
    CHECK(result.verdict == Verdict::runtime_error);
}

TEST_CASE("a worker cannot claim the points of a right but slow answer") {
    CHECK(verdict_for(reported_kind("speed")) == Verdict::runtime_error);
}

TEST_CASE("the course file's settings reach sbatch as single words") {
    const ScratchFolder folder;
    const CourseFile settings{
        .slurm = {.account = "a b; c", .partition = "gpu", .gpu = "h100", .throttle = 2}};
    const std::vector<std::string> command =
        sbatch_command({.out = folder.path(), .backend = "gpu"}, settings, 8);
    for (const char* word :
         {"--account=a b; c", "--partition=gpu", "--gres=gpu:h100:1", "--array=0-7%2", "--requeue"})
        CHECK(std::count(command.begin(), command.end(), word) == 1);
}
