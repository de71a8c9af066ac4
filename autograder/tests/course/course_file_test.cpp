#include "course/course_file.hpp"

#include "catch.hpp"
#include "course/calibration.hpp"

using namespace warplab;

namespace {

CourseFile settings_from(const std::string& text) {
    const ScratchFolder folder;
    write_file(folder.path() / "course.yaml", text);
    return load_course_file(folder.path() / "course.yaml");
}

}  // namespace

TEST_CASE("a course file chooses exercises and their scoring, and a handout's copy keeps them") {
    const CourseFile given = settings_from(
        "\xEF\xBB\xBF"
        "format: 1\r\npoints: 10\r\ncorrectness: 0.8\r\nexercises:\r\n"
        "  - 1.1\r\n"
        "  - {name: less-work, points: 2.5, speedup: 50, counters: {instructions: 900}}\r\n"
        "  - {name: 2, speed: false}\r\n");
    const CourseFile copied = settings_from(public_course_file("Lab", select_exercises(given.chosen, {})));
    for (const CourseFile& settings : {given, copied}) {
        const std::vector<Exercise> all = select_exercises(settings.chosen, {});
        REQUIRE(all.size() == 6);
        CHECK(all[0].points == 10);
        CHECK(all[1].points == 2.5);
        CHECK(all[1].correctness == 0.8);
        CHECK(all[1].speed.value().fixed == 50.0);
        CHECK(all[1].gates.at(0).at_most == 900);
        CHECK_FALSE(all[5].speed);
        CHECK(all[5].gates.empty());
    }
}

TEST_CASE("a fault in a course file is named with its line") {
    const auto [text, cause] = GENERATE(table<std::string, std::string>({
        {"exercise: [1]", "exercise"},
        {"exercises: [9.9]", "9.9"},
        {"exercises: []", "must be a list"},
        {"correctness: 60", "from 0 to 1"},
        {"points: -1", "points"},
        {"roster: absent.csv", "there is no"},
        {"format: 2", "newer"},
        {"slurm: {gpus: 1}", "gpus"},
    }));
    CHECK_THROWS_WITH(settings_from("title: Lab\n" + text), mentions("course.yaml:2") && mentions(cause));
}

TEST_CASE("a calibration of format 1 opens, and a new card's times join the old") {
    const ScratchFolder folder;
    const fs::path file = folder.path() / "calibration.json";
    write_file(file, R"({"format": 1, "cards": {"old": {"1.4": {"input": "n", "gpu_ms": 3}}}})");
    Course course = load_course(kit_root());
    record_calibration(file, "new", find_exercise(course, "1.4"), {"n", 2});
    apply_calibration(file, course);
    const auto times = find_exercise(course, "1.4").speed.value().calibrated;
    CHECK(times.at("old").gpu_ms == 3);
    CHECK(times.at("new").gpu_ms == 2);
}

TEST_CASE("a course's calibration lies beside its file, and need not exist yet") {
    const CourseFile usual = settings_from("title: Lab");
    CHECK(usual.calibration == usual.file.parent_path() / "calibration.json");
    const CourseFile named = settings_from("calibration: cards.json");
    CHECK(named.calibration == named.file.parent_path() / "cards.json");
}
