#include "classroom/arrivals.hpp"
#include "classroom/likeness.hpp"
#include "system/text.hpp"

using namespace warplab;

TEST_CASE("a file is found however it was saved, named and packed") {
    const auto [path, content] = GENERATE(table<std::string, std::string>({
        {"ann/1-first-kernel.cu", "a\nb\n"},
        {"ann/deep/er/1-First-Kernel.CU", "a\r\nb\r\n"},
        {"ann/1-first-kernel (1).cu",
         "\xEF\xBB\xBF"
         "a\nb\n"},
        {"ann/1_first_kernel - Copy.cu", "a\nb\n"},
        {"ann\\work\\1-first-kernel.cu", "a\nb\n"},
        {"ann.zip", zipped({{"inner.zip", zipped({{first_file, "a\nb\n"}})}})},
    }));
    CAPTURE(path);
    const FileTree files{
        {path, content}, {"__MACOSX/ann/._1-first-kernel.cu", "x"}, {"bo/" + first_file, "c"}};
    CHECK(graded_texts(class_of(files)) == Texts{{"ann", "a\nb\n"}, {"bo", "c"}});
}

TEST_CASE("Canvas's names give the student, the id, lateness and the last upload") {
    const Class graded =
        class_of({{"annlee_11_901_1-first-kernel.cu", "old"},
                  {"annlee_11_902_1-first-kernel-1.cu", "new"},
                  {"de_la_cruz_LATE_12_903_1-first-kernel.cu", "late"},
                  {"LATE_anon_a7Xk2_904_1-first-kernel.cu", "nameless"},
                  {"李明_13_905_work.zip", zipped({{"work/01-vector/" + first_file, "packed"}})}});
    CHECK(graded_texts(graded) ==
          Texts{{"annlee", "new"}, {"de_la_cruz", "late"}, {"anon_a7Xk2", "nameless"}, {"李明", "packed"}});
    CHECK(graded.students[0].id == "11");
    CHECK_FALSE(graded.students[0].late);
    CHECK(graded.students[2].late);
}

TEST_CASE("Moodle's folders and flat names are read, and namesakes stay apart") {
    const Class graded = class_of({{"Ann Lee_21_assignsubmission_file_/" + first_file, "a"},
                                   {"Ann Lee_22_assignsubmission_file/" + first_file, "b"},
                                   {"Zoë Öz_23_assignsubmission_file_" + first_file, "c"}});
    CHECK(graded_texts(graded) == Texts{{"Ann Lee (21)", "a"}, {"Ann Lee (22)", "b"}, {"Zoë Öz", "c"}});
}

TEST_CASE("a folder around the class is looked through") {
    CHECK(graded_texts(class_of({{"week/ann/" + first_file, "a"}, {"week/bo/" + first_file, "b"}})) ==
          Texts{{"ann", "a"}, {"bo", "b"}});
}

TEST_CASE("in a copy of the kit, work wins and the solution counts for nothing") {
    const std::string file = "01-vector/" + first_file;
    const std::string starter = read_file(kit_root() / "starter" / file);
    const Class graded = class_of({{"ann/kit/starter/" + file, "edited starter"},
                                   {"ann/kit/work/" + file, "work"},
                                   {"ann/kit/work/" + file + ".1.bak", "older"},
                                   {"bo/kit/starter/" + file, starter},
                                   {"bo/kit/solutions/" + file, "solution"},
                                   {"cy/kit/starter/" + file, "edited starter"}});
    CHECK(graded_texts(graded) == Texts{{"ann", "work"}, {"bo", ""}, {"cy", "edited starter"}});
    for (const Remark& remark : graded.students[0].remarks) CHECK_FALSE(remark.serious);
}

TEST_CASE("a header comes with the file that includes it") {
    const Class graded =
        class_of({{"ann_1_7_" + first_file, "#include \"util.cuh\"\n"}, {"ann_1_8_util-1.cuh", "u"}});
    CHECK(graded.students[0].work[0].files.at("util.cuh") == "u");
}

TEST_CASE("a header is found above or below the file, and where a service has dropped its folder") {
    const std::string text = "#include \"../mine.cuh\"\n#include \"../../lessons/01-vector/vector.hpp\"\n";
    const Class graded = class_of({{"ann/work/01-vector/" + first_file, text},
                                   {"ann/work/mine.cuh", "#include \"sub/more.h\"\n"},
                                   {"ann/work/sub/more.h", "more"},
                                   {"bo_1_7_" + first_file, text},
                                   {"bo_1_8_mine.cuh", "flat"}});
    CHECK(graded.students[0].work[0].files.at("../sub/more.h") == "more");
    CHECK(graded.students[1].work[0].files.at("../mine.cuh") == "flat");
    CHECK(graded.students[1].work[0].files.at("../../lessons/01-vector/vector.hpp") ==
          "#include <vector.hpp>\n");
}

TEST_CASE("a file that can only be one exercise's answer is graded and flagged") {
    const std::string text = "__global__ void k() {}\nvoid sine_sum(float* right) {}\n";
    const std::string name = GENERATE("1-first-kernel-3f2b8c1e-9d4a-4e7b-8a21-5c6d7e8f9a0b.cu",
                                      "first_kernel.cu", "1-first-kernel.cu.txt", "lab.cpp", "answer");
    const std::string starter = read_file(kit_root() / "starter/01-vector" / first_file);
    const Class graded =
        class_of({{"ann/" + name, text}, {"bo/" + name, text}, {"bo/" + first_file, starter}});
    CHECK(totals_of(graded) == Texts{{"ann", "100"}, {"bo", "100"}});
    CHECK_FALSE(graded.students[0].work[0].guess.empty());
}

TEST_CASE("a file that could be the answer, and cannot be graded, leaves no score") {
    const auto [name, text] =
        GENERATE(table<std::string, std::string>({{first_file, std::string("\xFF\xFE/\0/\0", 6)},
                                                  {"work.rar", "x"},
                                                  {"work.zip", "x"},
                                                  {"kernel.cu", "x"},
                                                  {"first-kernel.pdf", "x"}}));
    const Class graded = class_of({{"ann/" + name, text}, {"bo/report.pdf", "x"}});
    CHECK(totals_of(graded) == Texts{{"ann", ""}, {"bo", "0"}});
    CHECK_THAT(graded.students[0].marks[0].doubt, mentions(name));
}

TEST_CASE("nothing is dropped silently") {
    const Class graded = class_of({{"ann/a/" + first_file, "one"},
                                   {"ann/b/" + first_file, "other"},
                                   {"bo/kernel.cu", "b"},
                                   {"cy/" + first_file + ".txt", "c"},
                                   {"stray.cu", "s"}},
                                  "name\nann\nbo\ndee\n");
    CHECK(graded_texts(graded) == Texts{{"ann", ""}, {"bo", ""}, {"cy", ""}, {"dee", ""}});
    CHECK_THAT(graded.students[0].work[0].absence, mentions("either could be meant"));
    CHECK(graded.students[1].remarks.at(0).cause == "no starter has this name");
    CHECK(graded.students[2].remarks.at(0).serious);
    CHECK_THAT(graded.students[3].work[0].absence, mentions("could not be matched to anyone"));
    CHECK(graded.remarks.at(0).cause == "graded, but not on the roster");
    CHECK(graded.remarks.at(1).file == "stray.cu");
    CHECK(totals_of(graded) == Texts{{"ann", ""}, {"bo", ""}, {"cy", ""}, {"dee", ""}});
}

TEST_CASE("a copy of the solution is known under other names and comments") {
    const Exercise exercise = find_exercise(load_course(kit_root()), "3.2");
    const std::string solution = read_file(exercise.solution());
    const std::string starter = read_file(exercise.starter());
    CHECK(is_copy("// Mine.\n" + replace_all(solution, "tile", "chunk"), solution, starter));
    CHECK_FALSE(is_copy(starter, solution, starter));
    CHECK_FALSE(
        is_copy(read_file(kit_root() / "autograder/tests/submissions/03-shepard/right-padded-tile.cu"),
                solution, starter));
}

TEST_CASE("the starter's name on an empty or failing file does not cost the answer beside it") {
    const std::string starter = read_file(kit_root() / "starter/01-vector" / first_file);
    const Class graded = class_of({{"a/" + first_file, ""},
                                   {"a/1-first-kernel-final.cu", "right"},
                                   {"b/" + first_file, starter + "\n"},
                                   {"b/first_kernel.cu", "right"},
                                   {"c/" + first_file, "wrong"},
                                   {"c/1-first-kernel-final.cu", "right"},
                                   {"d/kit/starter/01-vector/" + first_file, starter},
                                   {"d/kit/lessons/01-vector/" + first_file, "right"}});
    CHECK(totals_of(graded) == Texts{{"a", "100"}, {"b", "100"}, {"c", ""}, {"d", "100"}});
}
