// The decisions of a check that need no compiler: scores, timing rules, damage and reports.
#include <sys/mman.h>

#include <nlohmann/json.hpp>

#include "catch.hpp"
#include "check/speed.hpp"
#include "lesson/poison.hpp"
#include "report/report.hpp"
#include "timing/samples.hpp"
#include "worker/arena.hpp"

using namespace warplab;

namespace {

Result result_with(Verdict verdict, double efficiency = 1) {
    return {.exercise = {.number = "3.2", .name = "shared-tiles"},
            .file = "my.cu",
            .verdict = verdict,
            .efficiency = efficiency};
}

/// What the grader finds after a worker has flipped one byte, counted from the start of an array.
std::optional<Finding> damage_after_flipping(std::size_t array, std::ptrdiff_t offset) {
    Call call;
    call.add_input("a", std::vector<float>{1, 2, 3});
    call.add_output<float>("c", 3);
    Arena arena;
    const protocol::Request layout = arena.lay_out(call, 256);
    void* shared =
        mmap(nullptr, layout.arena_size, PROT_READ | PROT_WRITE, MAP_SHARED, arena.descriptor(), 0);
    const protocol::Region& region = layout.regions.at(array);
    (static_cast<std::uint8_t*>(shared) + region.offset + region.guard)[offset] ^= 1U;
    munmap(shared, layout.arena_size);
    return arena.find_damage(layout, call);
}

}  // namespace

TEST_CASE("a right answer scores 60, and 40 more for speed") {
    CHECK(score_of(result_with(Verdict::passed, 3)) == 100);
    CHECK(score_of(result_with(Verdict::too_slow, 0.5)) == 80);
    CHECK(score_of(result_with(Verdict::too_slow, 0.99999)) == 99.9);
    CHECK(score_of(result_with(Verdict::wrong_answer)) == 0);
    CHECK_FALSE(score_of(result_with(Verdict::not_graded)));
    CHECK_FALSE(score_of(result_with(Verdict::unsupported)));
}

TEST_CASE("the exit status tells a student's failure from the machine's") {
    CHECK(exit_status({result_with(Verdict::passed)}) == 0);
    CHECK(exit_status({result_with(Verdict::too_slow), result_with(Verdict::passed)}) == 1);
    CHECK(exit_status({result_with(Verdict::timeout), result_with(Verdict::not_graded)}) == 2);
}

TEST_CASE("the grader's clock wins only if it disagrees on every call") {
    Samples forged;
    Samples busy;
    for (const double observed : {9.0, 10.0, 11.0}) forged.add(0.1, observed);
    for (const double observed : {0.3, 10.0, 11.0}) busy.add(0.1, observed);
    CHECK(forged.times().median == 10);
    CHECK(busy.times().median == 0.1);
}

TEST_CASE("timing goes on while the verdict lies within the spread") {
    const Quartiles allowed{1.9, 2, 2.1};
    CHECK(needs_more_calls(8, {1, 1, 1}, allowed));
    CHECK_FALSE(needs_more_calls(9, {1, 1, 1}, allowed));
    CHECK(needs_more_calls(9, {2.05, 2.2, 2.3}, allowed));
    CHECK_FALSE(needs_more_calls(27, {2.05, 2.2, 2.3}, allowed));
    CHECK_FALSE(needs_more_calls(3, {900, 900, 900}, allowed));
}

TEST_CASE("outputs arrive poisoned, and damage beside them is found") {
    Call call;
    call.add_output<double>("total", 1);
    Arena arena;
    arena.read_outputs(arena.lay_out(call, 256), call);
    CHECK(is_poison(std::as_const(call).output<double>("total"), 0));

    CHECK_FALSE(damage_after_flipping(1, 11));
    CHECK(damage_after_flipping(1, 12).value().detail == "c has 3 elements, and c[3] was written.");
    CHECK_THAT(damage_after_flipping(1, 12).value().advice, mentions("threads to spare"));
    CHECK_THAT(damage_after_flipping(1, 40).value().advice, mentions("how the index is computed"));
    CHECK(damage_after_flipping(0, 12).value().kind == FindingKind::out_of_bounds);
    CHECK(damage_after_flipping(1, -1).value().title == "Write before the start of an array");
    CHECK(damage_after_flipping(0, 8).value().detail == "a[2] came back with another value.");
}

TEST_CASE("reports hold the finding's line, and a student's text stays text") {
    Result result = result_with(Verdict::runtime_error);
    result.findings = {{FindingKind::race,
                        "Race",
                        "5 nodes",
                        {{"my.cu", 24, "thread 37 writes", "x = 1; // \x1b[2J \xff"}}}};
    const Circumstances circumstances{"gpu", "a card", 4711};

    const std::string text = format_result(result, circumstances);
    CHECK_THAT(text, mentions("3.2 shared-tiles   runtime error   0/100   (gpu, seed 4711)"));
    CHECK_THAT(text, mentions("Race, with 5 nodes:\n    my.cu:24   thread 37 writes   x = 1; // ?[2J"));

    const auto json =
        nlohmann::json::parse(format_json({result, result_with(Verdict::not_graded)}, circumstances));
    CHECK(json["format"] == 1);
    CHECK(json["seed"] == 4711);
    CHECK(json["results"][0]["verdict"] == "runtime-error");
    CHECK(json["results"][0]["findings"][0]["line"] == 24);
    CHECK(json["results"][0]["findings"][0]["file"] == "my.cu");
    CHECK(json["results"][0]["speed"].is_null());
    CHECK(json["results"][1]["score"].is_null());
}

TEST_CASE("without the solution, the bar comes from the course file, the calibration or the floor") {
    SpeedBar bar{.share = 0.5, .floor = 10, .calibrated = {{"card", {"timed input", 2}}}};
    const Speed speed{.input = "timed input", .cpu = {.one_core_ms = 1000}};
    CHECK(allowed_without_reference(bar, "card", speed) == 4);
    CHECK(allowed_without_reference(bar, "another card", speed) == 100);
    CHECK(allowed_without_reference(bar, "card", {.input = "another input", .cpu = speed.cpu}) == 100);
    bar.fixed = 50;
    CHECK(allowed_without_reference(bar, "card", speed) == 20);
}

TEST_CASE("a report gives the distance from the record, which changes no score") {
    Result result = result_with(Verdict::passed);
    result.exercise.speed = SpeedBar{};
    Speed speed{.gpu_ms = 10, .cpu = {1000, 100, 16}, .required_speedup = 50};
    result.speed = speed;
    CHECK_THAT(format_result(result, {}), !mentions("record"));
    CHECK_THAT(format_json({result}, {}), mentions("\"record_ms\": null"));
    speed.record_ms = 4;
    result.speed = speed;
    CHECK_THAT(format_result(result, {}), mentions("250x, not graded: yours takes 2.5 times as long"));
    CHECK_THAT(format_json({result}, {}), mentions("\"record_ms\": 4"));
    CHECK(score_of(result) == 100.0);
}
