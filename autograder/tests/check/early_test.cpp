#include "check/early.hpp"

#include "catch.hpp"

using namespace warplab;

TEST_CASE("a stage runs once, early or in its turn") {
    int runs = 0;
    Early<int> stage([&] { return ++runs; });
    if (GENERATE(false, true)) stage.run();
    CHECK(stage.take() == 1);
}

TEST_CASE("an early failure waits for its turn, and only one that crowding can cause gets another try") {
    int runs = 0;
    const auto failing_once = [&](FindingKind kind) {
        runs = 0;
        Early<int> stage([&runs, kind] { return ++runs > 1 ? runs : throw Rejection({.kind = kind}); });
        stage.run();
        return stage;
    };
    CHECK(failing_once(FindingKind::timeout).take() == 2);
    CHECK(failing_once(FindingKind::machine).take() == 2);
    Early<int> wrong = failing_once(FindingKind::mismatch);
    CHECK_THROWS_AS(wrong.take(), Rejection);
}
