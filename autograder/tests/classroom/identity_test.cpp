// A mark reaches a student only on a certain match.
#include "classroom/arrivals.hpp"
#include "system/text.hpp"

using namespace warplab;

TEST_CASE("numbers in a name do not make it Canvas's") {
    const auto [a, b] = GENERATE(table<std::string, std::string>(
        {{"a_2026_12_01", "b_2026_11_30"}, {"a_12_01_2026", "b_12_02_2026"}, {"lab_1_2_a", "lab_1_2_b"}}));
    const Class graded =
        class_of({{a + ".zip", zipped({{first_file, "a"}})}, {b + ".zip", zipped({{first_file, "b"}})}});
    CHECK(graded_texts(graded) == Texts{{a, "a"}, {b, "b"}});
}

TEST_CASE("two names with one id are never merged") {
    const FileTree files{{"studenta_11_901_" + first_file, "right"}, {"other_11_902_" + first_file, "wrong"}};
    CHECK(totals_of(class_of(files)) == Texts{{"studenta", "100"}, {"other", "0"}});
    Term term;
    term.gradebook(canvas_export({"", ""}));
    term.grade(files);
    CHECK(term.read("gradebook.csv") == canvas_export({"10", ""}));
}

TEST_CASE("an id under another student's name reaches neither") {
    const Class graded = class_of({{"studentb_11_901_" + first_file, "right"}}, canvas_export({"", ""}));
    CHECK(totals_of(graded) == Texts{{"Student, A", ""}, {"Student, B", ""}, {"studentb", "100"}});
    CHECK_THAT(graded.remarks.at(0).cause, mentions("belongs to Student, A"));
}

TEST_CASE("folders find their owners on the roster, in any spelling") {
    const std::string folder =
        GENERATE("Öz, Zoë", "zoë_öz", "ÖZZOË", "Zoe\u0308 O\u0308z", "2026-01-03-zoe-oz", "s17", "S17",
                 "Öz__Zoë-s17", "03-zoë-öz", "öz_zoë_2026_12_01");
    CAPTURE(folder);
    const Class graded =
        class_of({{folder + "/" + first_file, "right"}}, "name,id\n\"Öz, Zoë\",s17\n李明,s18\n");
    CHECK(totals_of(graded) == Texts{{"Öz, Zoë", "100"}, {"李明", "0"}});
}

TEST_CASE("namesakes and misspelt folders leave cells empty until an adjustment settles them") {
    Term term;
    term.roster("name,id\nStudent A,1\nStudent A,2\nStudent B,3\n");
    const FileTree files{
        {"student_a/" + first_file, "right"}, {"stdent_b/" + first_file, "right"}, {"trial/a.cu", "x"}};
    CHECK(totals_of(term.grade(files)) == Texts{{"Student A (1)", ""},
                                                {"Student A (2)", ""},
                                                {"Student B", ""},
                                                {"student_a", "100"},
                                                {"stdent_b", "100"},
                                                {"trial", ""}});
    term.adjust("2,,file,student_a\nStudent B,1.1,file,stdent_b/" + first_file + "\ntrial,,excuse\n");
    CHECK(totals_of(term.grade(files)) ==
          Texts{{"Student A (1)", "0"}, {"Student A (2)", "100"}, {"Student B", "100"}, {"trial", "EX"}});
}

TEST_CASE("two folders that could be one student's reach nobody") {
    const Class graded =
        class_of({{"01-a/" + first_file, "right"}, {"02-a/2-host-and-device.cu", "x"}}, "name\na\n");
    CHECK(totals_of(graded) == Texts{{"a", ""}, {"01-a", "100"}, {"02-a", "0"}});
}

TEST_CASE("numbered folders are students, and a lesson's folder is not") {
    CHECK(graded_texts(class_of({{"class/01-a/" + first_file, "a"}, {"class/02-b/" + first_file, "b"}})) ==
          Texts{{"01-a", "a"}, {"02-b", "b"}});
    CHECK(graded_texts(class_of({{"a/01-vector/" + first_file, "a"}, {"a/02-melting/1-x.cu", ""}})) ==
          Texts{{"a", "a"}});
}

TEST_CASE("a Moodle group's id is no participant's") {
    const std::string head = "Identifier,Full name,Status,Group,Grade,Maximum Grade\n";
    const std::string rows =
        "Participant 21,A,Submitted,Red,{0},10\nParticipant 22,B,Submitted,Red,{0},10\n"
        "Participant 23,C,No submission,Blue,,10\n";
    const FileTree files{{"Red_23_assignsubmission_file/" + first_file, "right"}};
    Term term;
    term.gradebook(head + replace_all(rows, "{0}", ""));
    term.grade(files);
    CHECK(term.read("gradebook.csv") == head + replace_all(rows, "{0}", "10"));
    const Class older = class_of({{"Red-A_21_assignsubmission_file_/" + first_file, "right"}},
                                 head + replace_all(rows, "{0}", ""));
    CHECK(older.students.at(0).group == "Red");
    CHECK(totals_of(class_of(files, "Identifier,Full name\nParticipant 23,C\n")) ==
          Texts{{"C", ""}, {"Red", "100"}});
}

TEST_CASE("a Canvas group's mark reaches its known members, and the others' cells stay empty") {
    const FileTree files{{"group1_11_901_" + first_file, "right"}, {"team_2_13_903_" + first_file, "wrong"}};
    Term unknown;
    unknown.roster(canvas_export({"", "", "", ""}));
    unknown.gradebook(canvas_export({"", "", "", ""}));
    CHECK_THAT(unknown.grade(files).remarks.at(0).cause, mentions("group roster"));
    CHECK(unknown.read("gradebook.csv") == canvas_export({"10", "", "0", ""}));

    Term known;
    known.roster(
        "name,canvas_user_id,user_id,login_id,sections,group_name\nA Student,11,,,S,Group 1\n"
        "B Student,12,,,S,Group 1\nC Student,13,,,S,team_2\nD Student,14,,,S,team_2\n");
    known.gradebook(canvas_export({"", "", "", ""}));
    known.grade(files);
    CHECK(known.read("gradebook.csv") == canvas_export({"10", "10", "0", "0"}));
}

TEST_CASE("GitHub Classroom's repositories reach their users and groups") {
    const std::string file = "/work/01-vector/" + first_file;
    Term term;
    term.roster(
        "identifier,github_username,github_id,name,group_name\nu0,user-a,1,Nick,\nu1,a,2,,\nu2,c,3,,Red "
        "Team\n"
        "u3,d,4,,Red Team\n");
    term.gradebook(canvas_export({"", "", "", ""}));
    const Class graded = term.grade({{"lab-1-submissions/lab-1-user-a" + file, "right"},
                                     {"lab-1-submissions/lab-1-a" + file, "wrong"},
                                     {"lab-1-submissions/lab-1-other-a" + file, "right too"},
                                     {"lab-1-submissions/lab-1-red-team" + file, "right as well"}});
    CHECK(graded.students.size() == 5);
    CHECK(term.read("gradebook.csv") == canvas_export({"10", "0", "10", "10"}));
}

TEST_CASE("grading's own submissions folder is matched to the roster") {
    Term first;
    first.roster(canvas_export({"", ""}));
    const Texts totals = totals_of(
        first.grade({{"studenta_11_901_" + first_file, "right"}, {"studentb_12_902_" + first_file, "no"}}));
    Term second;
    second.roster(canvas_export({"", ""}));
    CHECK(totals_of(second.grade_path(first.out() / "submissions")) == totals);
    CHECK(totals.size() == 2);
}

TEST_CASE("Canvas's test student is in no statistic") {
    Term term;
    term.roster(canvas_export({""}) + "\"Student, Test\",99,,S,\n");
    CHECK(term.grade({{"studenta_11_901_" + first_file, "right"}}).students.size() == 1);
    CHECK(term.grade({{"studenttest_99_902_" + first_file, "wrong"}}).students.size() == 2);
    CHECK_THAT(term.read("overview.html"),
               mentions("1 student and") && mentions("Among 1 score, the median is 100"));
}

TEST_CASE("someone whose submission Moodle holds gets no zero from a download that lacks it") {
    const Class graded = class_of({{"A_21_assignsubmission_file/" + first_file, "right"}},
                                  "Identifier,Full name,Status\nParticipant 21,A,Submitted for grading\n"
                                  "Participant 22,B,Submitted for grading\nParticipant 23,C,No submission\n");
    CHECK(totals_of(graded) == Texts{{"A", "100"}, {"B", ""}, {"C", "0"}});
}
