// Card files, and what a check makes of an estimate.
#include "check/estimate.hpp"

#include "catch.hpp"
#include "system/text.hpp"

using namespace warplab;

TEST_CASE("the kit's cards load, and say whether they were measured") {
    for (const fs::path& file : fs::directory_iterator(kit_root() / "autograder" / "cards"))
        CHECK(load_card(file.stem()).measured == read_file(file).starts_with("# Measured by"));
    CHECK(load_card("H100").figures.multiprocessors == 132);
}

TEST_CASE("a faulty card file is refused with its cause") {
    const ScratchFolder folder;
    const std::string right = read_file(plain_card().file);
    const auto load_with = [&](const char* old, const char* replacement) {
        write_file(folder.path() / "card.yaml", replace_all(right, old, replacement));
        load_card("card.yaml", folder.path());
    };
    CHECK_THROWS_WITH(load_card("a100"), mentions("Name h100"));
    CHECK_THROWS_WITH(load_with("memory_bytes: 220", ""), mentions("'memory_bytes' is missing"));
    CHECK_THROWS_WITH(load_with("memory_bytes: 220", "memory_bytes: 0"), mentions("above zero"));
    CHECK_THROWS_WITH(load_with("memory_bytes: 220", "memory_bytes: .nan"), mentions("above zero"));
    CHECK_THROWS_WITH(load_with("multiprocessor: 1024", "multiprocessor: 8"), mentions("1024 to 4096"));
    CHECK_THROWS_WITH(load_with("format: 1", "format: 2"), mentions("newer warplab"));
}

TEST_CASE("an estimate fails only beyond the known error, and the score starts to fall there") {
    const Exercise exercise{.speed = SpeedBar{}};
    const Backend backend;
    const Problem problem;
    const Program program;
    const Trial trial{backend, exercise, problem, program, Random(0)};
    const auto score_at = [&](double ms) {
        Result result{.exercise = exercise};
        result.estimate = EstimatedSpeed{.gpu_ms = ms, .required_ms = 2, .known_error = known_error};
        if (judge_estimate(trial, {"", TimeEstimate{.ms = ms, .copies_ms = ms}}, result))
            result.verdict = Verdict::too_slow;
        return score_of(result);
    };
    CHECK(score_at(2 * known_error) == 100);
    CHECK(score_at(4 * known_error) == 80);
}
