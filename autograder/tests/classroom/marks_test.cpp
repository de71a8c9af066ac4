// Adjustments, lateness, parts that a person marks, and the way back to the students.
#include "classroom/arrivals.hpp"

using namespace warplab;

namespace {

const std::string two_exercises = "exercises: [1.1, 1.2]\npoints: 10\n";
const FileTree two_students{{"studenta_11_901_" + first_file, "right"},
                            {"studenta_11_902_2-host-and-device.cu", "wrong"},
                            {"studentb_LATE_12_903_" + first_file, "right"}};

Texts unzipped(const fs::path& zip) {
    const ScratchFolder folder;
    REQUIRE(run_command({{"cmake", "-E", "tar", "xf", zip}, folder.path()}).succeeded());
    Texts files;
    for (const fs::path& file : fs::directory_iterator(folder.path()))
        files[file.filename()] = read_file(file);
    return files;
}

}  // namespace

TEST_CASE("each action has its effect") {
    const auto [rows, total] = GENERATE(table<std::string, std::string>({
        {"11,1.2,set,7.5,", "17.5"},
        {"\"A Student\",host-and-device,SET,\"7,5\",", "17.5"},
        {"u0,1.1,add,-2,\n11,1.1,add,0.5,\n11,1.2,add,-3,", "8.5"},
        {"studenta,1.2,add,1,\n11,1.2,set,2,\n11,1.2,set,4,", "15"},
        {"11,,add,3,", "13"},
        {"11,1.2,excuse,,", "20"},
        {"11,vector,excuse,,", "EX"},
        {"11,1.2,file,1-first-kernel.cu,", "20"},
        {"11,1.1,comment,,Fine", "10"},
    }));
    CAPTURE(rows);
    Term term(two_exercises);
    term.gradebook(canvas_export({"", ""}));
    term.adjust(rows);
    CHECK(totals_of(term.grade(two_students)) == Texts{{"studenta", total}, {"studentb", "10"}});
    term.inputs = {};
    CHECK(totals_of(term.grade(two_students)).at("studenta") == total);
}

TEST_CASE("a faulty row is an error with its line, and nothing is written") {
    const auto [row, cause] = GENERATE(table<std::string, std::string>({
        {"13,1.1,set,1,", "no student has the id or the name '13'"},
        {",1.1,set,1,", "no student has"},
        {"11,1.3,set,1,", "no '1.3'"},
        {"11,1.1,give,1,", "'give' is no action"},
        {"11,1.1,set,ten,", "a number of points"},
        {"11,1.1,set,100,", "more than the full marks of 10"},
        {"11,1,set,1,", "needs one exercise"},
        {"11,1.1,set,7,5,why", "more cells"},
        {"11,1.1,file,b.cu,", "nothing that arrived is named b.cu"},
        {"11,1.1,file,studentb_LATE_12_903_1-first-kernel.cu,", "was sent by Student, B"},
    }));
    Term term(two_exercises);
    term.roster(canvas_export({"", ""}));
    term.adjust("11,1.1,add,1,\n\n" + row);
    CHECK_THROWS_WITH(term.grade(two_students), mentions("adjustments.csv, line 4") && mentions(cause));
    CHECK_FALSE(fs::exists(term.out()));
}

TEST_CASE("an adjustment shows on its student's page and in results.json, as text") {
    Term term(two_exercises);
    term.adjust("11,1.2,set,4,<b>Appeal</b>\n");
    term.grade(two_students);
    CHECK_THAT(term.read("feedback/studenta-11.html"), mentions("set to 4. &#60;b&#62;Appeal"));
    CHECK_THAT(term.read("feedback/studentb-12.html"), !mentions("Appeal"));
    const Json student = Json::parse(term.read("results.json"))["students"][0];
    CHECK(student["adjustments"][0] ==
          Json{{"exercise", "1.2"}, {"action", "set"}, {"value", 4}, {"comment", "<b>Appeal</b>"}});
    CHECK(student["results"][1]["score"] == 4);
    CHECK(student["results"][1]["checked_score"] == 0);
}

TEST_CASE("Moodle's lateness costs what the policy says") {
    const auto [policy, rows, total] = GENERATE(table<std::string, std::string, std::string>({
        {"{}", "", "100"},
        {"{per_day: 0.1}", "", "70"},
        {"{once: 0.05, per_day: 0.1, at_most: 0.25}", "", "75"},
        {"{per_day: 0.1}", "21,,extend,2,", "90"},
        {"{per_day: 0.1, grace_hours: 3}", "21,1.1,extend,2,", "100"},
        {"{per_day: 0.1}", "21,,late,1,", "90"},
        {"{per_day: 0.1}", "21,1.1,set,80,", "80"},
    }));
    CAPTURE(policy, rows);
    Term term("exercises: [1.1]\nlate: " + policy + "\n");
    term.roster(
        "Identifier,Full name,Status\nParticipant 21,A,Submitted for grading - 2 days 3 hours late\n");
    term.adjust(rows);
    CHECK(totals_of(term.grade({{"A_21_assignsubmission_file/" + first_file, "right"}})).at("A") == total);
    CHECK_THAT(term.read("feedback/A-21.html"),
               mentions(rows == "21,,late,1," ? "Late by 1 day." : "Late by 2 days 3 hours."));
}

TEST_CASE("Canvas's lateness has no length, so a rate for each day leaves the mark open") {
    const auto [policy, rows, total] = GENERATE(table<std::string, std::string, std::string>({
        {"{once: 0.2}", "", "8"},
        {"{once: 0.2}", "12,,extend,1,", "10"},
        {"{per_day: 0.1}", "", ""},
        {"{per_day: 0.1}", "12,,late,1.5,", "8"},
    }));
    Term term(two_exercises + "late: " + policy + "\n");
    term.adjust(rows);
    CHECK(totals_of(term.grade(two_students)) == Texts{{"studenta", "10"}, {"studentb", total}});
}

TEST_CASE("a part that a person marks holds the total back until it is set") {
    Term term(two_exercises + "parts: [{name: report, points: 20}]\n");
    term.gradebook(canvas_export({"", ""}));
    term.adjust("11,Report,set,15,\n");
    term.grade(two_students);
    CHECK(term.read("grades.csv") == "student,1.1,1.2,report,total\nstudenta,10,0,15,25\nstudentb,10,0,,\n");
    CHECK(term.read("gradebook.csv") == canvas_export({"6.25", ""}));
}

TEST_CASE(
    "Canvas gets each page under the user's and an upload's number, and a group's holds nothing personal") {
    Term term;
    term.roster("name,canvas_user_id,group_name\nA Student,11,\nB Student,12,7\nC Student,13,7\n");
    term.adjust("12,1.1,add,-5,Private\n");
    term.grade({{"studenta_LATE_11_901_" + first_file, "right"}, {"7_12_902_" + first_file, "wrong"}});
    const Texts files = unzipped(term.out() / "feedback-canvas.zip");
    CHECK(files.size() == 2);
    CHECK_THAT(files.at("studenta_11_901_feedback.html"), mentions("A Student"));
    CHECK_THAT(files.at("n7_12_902_feedback.html"), mentions("wrong") && !mentions("Private"));
}

TEST_CASE("Moodle gets a page for each member of a group, and a comment beside each grade") {
    const std::string head = "Identifier,Full name,Group,Grade,Maximum Grade,Feedback comments\n";
    Term term;
    term.gradebook(head + "Participant 21,A_1,Red,,10,\nParticipant 22,B,Red,,10,Typed\n");
    term.adjust("21,,comment,,a < b\n");
    const FileTree download{{"Red_5_assignsubmission_file/" + first_file, "right"}};
    term.grade(download);
    const Texts files = unzipped(term.out() / "feedback-moodle.zip");
    CHECK(files.size() == 2);
    CHECK(files.at("a1_21_assignsubmission_file_feedback.html") == term.read("feedback/A_1-21.html"));
    CHECK(files.contains("b_22_assignsubmission_file_feedback.html"));
    const std::string comment = "\"Total: 100 of 100. 1.1: passed, 100 of 100. a ";
    const std::string other = "\nParticipant 22,B,Red,10,10,Typed\n";
    CHECK(term.read("gradebook.csv") ==
          head + "Participant 21,A_1,Red,10,10," + comment + "&lt; b\"" + other);

    term.gradebook(head + "Participant 21,A_1,Red,10.00,10," + comment + "< b\"" + other);
    term.adjust("21,1.1,set,50,\n");
    term.grade(download);
    CHECK_THAT(term.read("gradebook.csv"), mentions("Red,5,10,\"Total: 50 of 100."));
}
