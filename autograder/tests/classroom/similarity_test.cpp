#include "classroom/similarity.hpp"

#include <algorithm>

#include "catch.hpp"
#include "classroom/similarity_page.hpp"
#include "made_up_class.hpp"

using namespace warplab;
using made_up::class_with_copies;
using made_up::empty_class;
using made_up::enrol;

namespace {

std::string solution_in(const Class& graded) {
    return read_file(graded.exercises.front().solution());
}

/// Exercise 3.2, with two students who sent its solution.
Class class_of_twins() {
    Class graded = empty_class("3.2");
    enrol(graded, solution_in(graded));
    enrol(graded, solution_in(graded));
    return graded;
}

std::string& only_file_of(Class& graded, std::size_t student) {
    return graded.students[student].work.front().files.begin()->second;
}

}  // namespace

TEST_CASE("ten disguised copies among 150 students are the ten top pairs") {
    const bool padded = GENERATE(false, true);
    const std::string number = GENERATE("1.1", "3.1");
    if (padded && number == "1.1") return;  // The next test has this case.
    const unsigned seed = GENERATE(1U, 2U, 3U, 4U, 5U);
    CAPTURE(number, padded, seed);
    const std::vector<SimilarPair> pairs = similar_pairs(class_with_copies(number, seed, 150, 10, padded));
    REQUIRE(pairs.size() >= 10);
    CHECK(pairs.size() <= 25);
    for (std::size_t i = 0; i < 10; ++i) CHECK(pairs[i].second == pairs[i].first + 150);
}

// In so short an answer, one more statement is as much as sets some honest students apart.
TEST_CASE("copies of exercise 1.1 with a statement added are all listed") {
    const unsigned seed = GENERATE(1U, 2U, 3U, 4U, 5U);
    const std::vector<SimilarPair> pairs = similar_pairs(class_with_copies("1.1", seed, 150, 10, true));
    CHECK(std::count_if(pairs.begin(), pairs.end(),
                        [](const auto& pair) { return pair.second == pair.first + 150; }) == 10);
}

TEST_CASE("names, comments, layout and the order of functions change no share") {
    const auto share_with = [](const std::string& copy) {
        Class graded = empty_class("1.1");
        enrol(graded,
              "namespace {\nint f(int a) { for (int i = 0; i < 9; ++i) a *= i; return a; }\n}\n"
              "float g(float x, int n) { puts(\"/*\"); return x / f(n) + threadIdx.x; }\n");
        enrol(graded, copy.empty() ? only_file_of(graded, 0) : copy);
        return similar_pairs(graded).at(0).share;
    };
    CHECK(share_with("#include <cmath>\nint p(int);\nfloat q(float y,\n int m)\n{ // It's mine.\n"
                     "puts(\"\"); return y/p(m)+threadIdx.x;}\n"
                     "int p(int b) { for (int k=0; k<9; ++k) { b *= k; } /* So. */ return b; }") ==
          share_with(""));
}

TEST_CASE("the starter's code makes no pair, and is not marked") {
    Class graded = empty_class("3.2");
    const std::string starter = read_file(graded.exercises.front().starter());
    enrol(graded, starter + "// Not done.\n");
    enrol(graded, replace_all(starter, "weight", "w"));
    CHECK(similar_pairs(graded).empty());

    const SimilarPair pair = similar_pairs(class_of_twins()).at(0);
    const std::vector<std::string> lines = split(solution_in(graded), '\n');
    std::string marked;
    for (const int line : pair.first_lines.at("2-shared-tiles.cu"))
        marked += lines.at(static_cast<std::size_t>(line - 1)) + "\n";
    CHECK_THAT(marked, mentions("tile_nodes[i] = source[i];"));
    for (const std::string given : {"__global__", "float value_sum = 0;", "powf", "CUDA_CHECK", "#include"})
        CHECK_THAT(marked, !mentions(given));
}

TEST_CASE("an answer that much of the class has does not outrank a copy") {
    Class graded = class_with_copies("3.1", 1, 100, 1);
    for (int i = 0; i < 20; ++i) enrol(graded, solution_in(graded));
    const std::vector<SimilarPair> pairs = similar_pairs(graded);
    CHECK(pairs.at(0).second == 100);
    for (const SimilarPair& pair : pairs) CHECK(pair.first <= 100);
}

TEST_CASE("a file that six students share takes five places") {
    Class graded = class_of_twins();
    for (int i = 0; i < 4; ++i) enrol(graded, solution_in(graded));
    CHECK(similar_pairs(graded).size() == 5);
}

TEST_CASE("a group is compared once, and absent or untouched work not at all") {
    Class graded = class_of_twins();
    for (Student& member : graded.students) member.work.front().sender = "group 1";
    enrol(graded, solution_in(graded)).untouched = true;
    enrol(graded, "").files.clear();
    CHECK(similar_pairs(graded).empty());

    enrol(graded, solution_in(graded));
    const std::vector<SimilarPair> pairs = similar_pairs(graded);
    REQUIRE(pairs.size() == 1);
    CHECK(pairs.front().first == 0);
    CHECK(pairs.front().second == 4);
}

TEST_CASE("a copy that was moved into a header is found there") {
    Class graded = class_of_twins();
    only_file_of(graded, 1) = "#include \"more/mine.cuh\"\n";
    graded.students[1].work.front().files["more/mine.cuh"] = solution_in(graded);
    const SimilarPair pair = similar_pairs(graded).at(0);
    CHECK(pair.share > 0.9);
    CHECK(pair.second_lines.at("more/mine.cuh") == pair.first_lines.at("2-shared-tiles.cu"));
}

TEST_CASE("names and code stay text beside each other") {
    Class graded = class_of_twins();
    graded.students[0].name = "<script>";
    graded.students[1].work.front().files["<img>.cuh"] = "// </td><script>\n";
    const std::string section = similarity_section(graded, similar_pairs(graded));
    CHECK_THAT(section, mentions("<summary>&#60;script&#62; and s002, 3.2 shared-tiles: "));
    CHECK_THAT(section, mentions("changes no score") && mentions("<td>=</td>"));
    CHECK_THAT(section, !mentions("<script") && !mentions("<img"));
    CHECK_THAT(similarity_section(graded, {}), !mentions("<details"));
}

TEST_CASE("a huge or broken file is compared, and shown in part") {
    Class graded = class_of_twins();
    const char filler = GENERATE('\n', '"', '{', '}', '\\', '\xFF');
    only_file_of(graded, 1) += std::string(std::size_t{1} << 20U, filler);
    const std::string section = similarity_section(graded, similar_pairs(graded));
    CHECK(section.find("too long to show") != std::string::npos);
    CHECK(section.size() < 500'000);
}
