// Nothing is lost from one run to the next.
#include <algorithm>
#include <array>
#include <random>

#include "classroom/arrivals.hpp"
#include "system/text.hpp"

using namespace warplab;

namespace {

const std::string from_a = "studenta_11_901_" + first_file;
const std::string from_b = "studentb_12_902_" + first_file;

/// Each student's files, in one of the ways that a class arrives. Every file bears its sender's number.
struct RandomClass {
    explicit RandomClass(unsigned seed) : random(seed), layout(seed % 7) {
        const std::size_t size = 2 + random() % 5;
        const std::array headings{"Student,ID,Section,Lab (7)\nPoints Possible,,,10\n",
                                  "Identifier,Full name,Grade,Maximum Grade\n"};
        sheet = headings.at(layout == 1 ? 1 : 0);
        roster = "identifier,github_username\n";
        const bool namesakes = layout < 2 || layout == 4;
        for (std::size_t i = 0; i < size; ++i) {
            const std::string id = std::to_string(2020 + i);
            const std::string name =
                std::string("öa") + static_cast<char>('a' + (namesakes ? random() % 3 : i));
            const std::string user = i == 0 ? "u" : fmt::format("x{}-u", i);
            sheet += layout == 1 ? fmt::format("Participant {},{} S,,10\n", id, name)
                                 : fmt::format("\"S, {}\",{},A,\n", name, id);
            roster += fmt::format("{} S,{}\n", name, user);
            FileTree own;
            for (const std::string& file : {first_file, std::string("2-host-and-device.cu")}) {
                if (own.empty() || random() % 4 > 0)
                    own[file] = fmt::format("{} code{}x", random() % 2 ? "right" : "wrong", id);
            }
            const std::array<std::string, 7> prefixes{fmt::format("s{}_{}_{}_", name, id, 900 + i),
                                                      fmt::format("{} S_{}_assignsubmission_file/", name, id),
                                                      fmt::format("{}_S/deep/", name),
                                                      fmt::format("class/{:02}-{}-s/", i, name),
                                                      fmt::format("S_{}-{}/01-vector/", name, id),
                                                      fmt::format("lab-1-{}/work/01-vector/", user),
                                                      ""};
            FileTree& files = deliveries.emplace_back();
            for (const auto& [file, text] : own) files[prefixes.at(layout) + file.string()] = text;
            if (layout == 6) files = {{fmt::format("{}_s_2026_12_0{}.zip", name, 1 + i), zipped(own)}};
            codes.push_back("code" + id + "x");
        }
    }

    void set_up(Term& term) const {
        term.gradebook(sheet);
        term.roster(layout == 5 ? roster : sheet);
    }

    std::mt19937 random;
    std::size_t layout;
    std::string sheet;
    std::string roster;
    std::vector<FileTree> deliveries;
    std::vector<std::string> codes;
};

}  // namespace

TEST_CASE("parts in any order equal the whole, no change is silent, and no page holds another's code") {
    const unsigned seed = GENERATE(range(0U, 42U));
    CAPTURE(seed);
    RandomClass made(seed);
    const std::string course = "exercises: [1.1, 1.2]\n";
    Term whole(course);
    made.set_up(whole);
    FileTree everything;
    for (const FileTree& files : made.deliveries) everything.insert(files.begin(), files.end());
    const Class expected = whole.grade(everything);
    CHECK(expected.students.size() == made.codes.size());

    Term term(course);
    made.set_up(term);
    std::vector<FileTree> left = made.deliveries;
    left.push_back(left.front());  // One is graded twice.
    std::shuffle(left.begin(), left.end(), made.random);
    Texts before;
    std::string uploaded = made.sheet;
    while (!left.empty()) {
        FileTree part;
        for (auto count = 1 + made.random() % 2; count > 0 && !left.empty(); --count, left.pop_back())
            part.merge(left.back());
        const Class graded = term.grade(part);
        const Texts now = totals_of(graded);
        for (const auto& [name, total] : before) {
            const auto reported = std::ranges::count(graded.changes, name, &Change::student);
            CHECK((reported > 0 || (now.contains(name) && now.at(name) == total)));
        }
        const auto old_rows = split(uploaded, '\n');
        const auto new_rows = split(term.read("gradebook.csv"), '\n');
        std::ptrdiff_t changed = 0;
        for (std::size_t i = 0; i < old_rows.size(); ++i) changed += old_rows[i] != new_rows.at(i) ? 1 : 0;
        CHECK(std::ranges::count(graded.changes, "gradebook", &Change::what) == changed);
        for (const Student& student : graded.students) {
            const std::string page = term.read("feedback/" + student.slug + ".html");
            const auto shown = [&](const std::string& code) { return page.find(code) != std::string::npos; };
            CHECK(std::ranges::count_if(made.codes, shown) <= 1);
            if (student.row)
                CHECK(std::ranges::count_if(made.codes, shown) ==
                      (shown(made.codes.at(*student.row - (made.layout == 1 ? 1 : 2))) ? 1 : 0));
        }
        before = now;
        term.gradebook(uploaded = term.read("gradebook.csv"));
    }
    CHECK(term.read("grades.csv") == whole.read("grades.csv"));
    CHECK(term.read("gradebook.csv") == whole.read("gradebook.csv"));
    CHECK(Json::parse(term.read("results.json"))["students"] ==
          Json::parse(whole.read("results.json"))["students"]);
}

TEST_CASE("without a roster, students who come one at a time in a folder stay apart") {
    Term term;
    term.grade({{"class/a/" + first_file, "right"}});
    CHECK(totals_of(term.grade({{"class/b/" + first_file, "wrong"}})) == Texts{{"a", "100"}, {"b", "0"}});
}

TEST_CASE("a regrade changes one student's cell, and an older download does not undo it") {
    Term term;
    term.gradebook(canvas_export({"", ""}));
    const FileTree download{{from_a, "right"}, {from_b, "wrong"}};
    term.grade(download);
    term.gradebook(canvas_export({"10.00", "0.00"}));
    const std::string again = GENERATE("studentb_12_950_", "12/", "late/Student B/");
    const Class graded = term.grade({{again + first_file, "right"}});
    CHECK(term.read("gradebook.csv") == canvas_export({"10.00", "10"}));
    REQUIRE(graded.changes.size() == 2);
    CHECK(graded.changes[0].before == "0 (wrong-answer)");
    CHECK(graded.changes[0].after == "100 (passed)");
    CHECK(fs::exists(term.out() / "submissions/studenta-11/01-vector" / first_file));
    CHECK(term.grade(download).students.at(1).total.score == 100.0);
}

TEST_CASE("a regrade of one exercise keeps the others") {
    Term term("");
    term.inputs.exercises = {"1.1", "1.2", "1.3"};
    term.grade({{"a/" + first_file, "right"}, {"a/2-host-and-device.cu", "wrong"}});
    term.inputs.exercises = {"1.2"};
    term.grade({{"a/2-host-and-device.cu", "right"}});
    CHECK(term.read("grades.csv") == "student,1.1,1.2,total\na,100,100,200\n");
    term.inputs.exercises = {};
    CHECK(term.grade({{"a/2-host-and-device.cu", "right"}}).exercises.size() == 2);
}

TEST_CASE("a cell that a person filled is kept, unless it is to be overwritten") {
    Term term;
    const std::string sheet = canvas_export({"", "EX", "N/A", "9.00"});
    term.roster(sheet);
    term.gradebook(sheet);
    CHECK_THAT(term.grade({{from_a, "right"}}).remarks.at(0).cause, mentions("EX is kept"));
    CHECK(term.read("gradebook.csv") == canvas_export({"10", "EX", "N/A", "9.00"}));
    term.inputs.overwrite = true;
    CHECK(term.grade({{from_a, "right"}}).changes.size() == 4);
    CHECK(term.read("gradebook.csv") == canvas_export({"10", "0", "0", "0"}));
}

TEST_CASE("a person's files are left alone, and an edited output is backed up") {
    Term term;
    term.grade({{from_a, "right"}});
    term.put("out/feedback/note.txt", "note");
    term.put("out/feedback/studentb-12.html", "in the way");
    term.put("out/grades.csv", "edited");
    CHECK_THAT(term.grade({{from_b, "right"}}).remarks.at(0).cause, mentions("backup/before-run-2"));
    CHECK(term.read("feedback/note.txt") == "note");
    CHECK(term.read("backup/before-run-2/grades.csv") == "edited");
    CHECK(term.read("backup/before-run-2/feedback/studentb-12.html") == "in the way");
    CHECK(term.grade({{from_b, "right"}}).remarks.empty());
    CHECK_FALSE(fs::exists(term.out() / "backup/before-run-3"));
}

TEST_CASE("a folder of the first release opens and merges, and a changed verdict is listed") {
    Term term;
    const auto student = [](const char* name, const char* id, const std::string& origin) {
        const Json result{{"exercise", "1.1"},
                          {"file", "01-vector/" + first_file},
                          {"verdict", "passed"},
                          {"score", 100.0},
                          {"origin", origin}};
        return Json{{"student", name},
                    {"id", id},
                    {"total", 100.0},
                    {"feedback", fmt::format("feedback/{}-{}.html", name, id)},
                    {"results", Json::array({result})},
                    {"remarks", Json::array()}};
    };
    term.put(
        "out/results.json",
        json_text({{"format", 1},
                   {"max_total", 100.0},
                   {"students", {student("studenta", "11", from_a), student("studentb", "12", from_b)}}}));
    term.put("out/submissions/studenta-11/01-vector/" + first_file, "#include \"a.cuh\"\nright");
    term.put("out/submissions/studenta-11/01-vector/a.cuh", "header");
    term.put("out/submissions/studentb-12/01-vector/" + first_file, "no longer");
    term.put("out/gradebook.csv", "old");
    term.put("out/state/lock", "");
    term.gradebook(canvas_export({"10.00", "10.00", ""}));

    const Class graded = term.grade({{"studentc_13_903_" + first_file, "right"}});
    CHECK(graded.students.at(0).work[0].files.at("a.cuh") == "header");
    CHECK(term.read("gradebook.csv") == canvas_export({"10.00", "0", "10"}));
    CHECK_THAT(term.read("overview.html"),
               mentions("<td>100 (passed)</td><td>0 (wrong-answer)</td><td>the same file"));
    CHECK(term.read("backup/before-run-2/gradebook.csv") == "old");
}

TEST_CASE("a folder that is graded again does not undo an appeal, but an edit in it counts") {
    Term term;
    const fs::path whole = term.put("whole/a/" + first_file, "wrong").parent_path().parent_path();
    const fs::path appeal = term.put("appeal/a/" + first_file, "right").parent_path().parent_path();
    term.grade_path(whole);
    term.grade_path(appeal);
    CHECK(totals_of(term.grade_path(whole)).at("a") == "100");
    for (const std::string text : {"wrong again", "right again", "wrong again"}) {
        term.put("whole/a/" + first_file, text);
        CHECK(graded_texts(term.grade_path(whole)).at("a") == text);
    }
}
