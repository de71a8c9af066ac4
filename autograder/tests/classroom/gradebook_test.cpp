#include "classroom/arrivals.hpp"
#include "system/text.hpp"

using namespace warplab;

namespace {

/// Student 11 has 62.5 of 100, and student 12 has no score.
Class fill_sheet(Term& term, const std::string& sheet) {
    term.gradebook(sheet);
    term.adjust("11,1.1,set,62.5,\n");
    return term.grade({{"11/" + first_file, "x"}, {"12/work.rar", "x"}});
}

std::string filled_in(const std::string& sheet, const std::string& column = "") {
    Term term;
    term.inputs.column = column;
    fill_sheet(term, sheet);
    return term.read("gradebook.csv");
}

/// `@` marks the one cell that may change.
void expect_cell(const std::string& sheet, const std::string& cell, const std::string& column = "") {
    CHECK(filled_in(replace_all(sheet, "@", ""), column) == replace_all(sheet, "@", cell));
}

const std::string canvas =
    "Student,ID,SIS User ID,Section,Quiz (7),Lab 1 (8),Current Score\n"
    ",,,,,Manual Posting,\n"
    "    Points Possible,,,,5.00,10.00,(read only)\n"
    "\"Lee, \"\"Ann\"\"\",11,007,A,4.50,@,90.00\n"
    "=1+1,12,008,A,3.00,9.00,60.00\n"
    "\"Student, Test\",13,,A,,,\n";

}  // namespace

TEST_CASE("a Canvas gradebook gains the scaled total, and keeps every other byte") {
    expect_cell(canvas, "6.25", "lab 1");
    expect_cell("\xEF\xBB\xBF" + replace_all(canvas, "\n", "\r\n") + ",,,,,,\r\n", "6.25", "Lab 1 (8)");
    expect_cell(replace_all(replace_all(canvas, ",", ";"), ".", ","), "6,25", "Lab 1");
    expect_cell("Student,ID,Section,Lab (8)\nPoints Possible,,,100\nM\xFCller,11,A,@", "62.5");
}

TEST_CASE("a Canvas gradebook with several assignments needs a choice") {
    CHECK_THROWS_WITH(filled_in(canvas), mentions("--column") && mentions("Lab 1 (8)"));
    CHECK_THROWS_WITH(filled_in(canvas, "Lab 2"), mentions("Quiz (7)"));
}

TEST_CASE("a Canvas gradebook with no assignment gains a column") {
    CHECK(filled_in("Student,ID,Section\nPoints Possible,,\na,11,A\nb,12,A\n", "Lab") ==
          "Student,ID,Section,Lab\nPoints Possible,,,100\na,11,A,62.5\nb,12,A,\n");
}

TEST_CASE("a Moodle worksheet gains the grade, also as a spreadsheet saves it") {
    expect_cell(
        "\xEF\xBB\xBFIdentifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Notes\"\n"
        "\"Participant 12\",<b>x</b>,Submitted,3.00,20.00,\"two\nlines\"\n"
        "\"Participant 11\",\"Ann Lee\",\"Submitted, late\",@,20.00,\n",
        "12.5");
    expect_cell("sep=;\r\nIdentifier;Full name;Grade;Maximum Grade\r\nTeilnehmer/in 11;Ann;@;20\r\n", "12,5");
}

TEST_CASE("a file that is no gradebook is named as such") {
    CHECK_THROWS_WITH(filled_in("a,b\n1,2\n"), mentions("has no column named Student"));
    CHECK_THROWS_WITH(filled_in(std::string("PK\3\4\0\0", 6)), mentions("CSV UTF-8"));
}

TEST_CASE("a gradebook that does not say what the assignment is worth is refused, with the cure") {
    CHECK_THROWS_WITH(filled_in("Student,ID,Section,Lab (8)\na,11,A,\n"),
                      mentions("no Points Possible") && mentions("export"));
    CHECK_THROWS_WITH(filled_in("Student,ID,Section,Lab (8)\nPoints Possible,,,0.00\n"),
                      mentions("no Points Possible"));
    CHECK_THROWS_WITH(filled_in("Identifier,Grade\nParticipant 11,\n"), mentions("no Maximum Grade"));
    CHECK_THROWS_WITH(filled_in("Identifier,Grade,Scale\nParticipant 11,,\"Fail\nPass\"\n"),
                      mentions("scale") && mentions("Point"));
}

TEST_CASE("a student whom the gradebook lacks is pointed out") {
    Term term;
    const std::string sheet = "Identifier,Grade,Maximum Grade\nParticipant 12,1,10\n";
    fill_sheet(term, sheet);
    CHECK(term.read("gradebook.csv") == sheet);
    CHECK_THAT(term.read("overview.html"),
               mentions("no row of the gradebook") && mentions("there is no total"));
}
