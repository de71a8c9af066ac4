#include "classroom/replies.hpp"

#include <fmt/format.h>

#include "classroom/marks.hpp"
#include "classroom/pages.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

/// Canvas gives a comment on a group's work to every member, so the page holds nothing personal.
std::string group_page(const Class& whole, const Student& member) {
    const Class graded{whole.title + ", before any adjustment or penalty", whole.exercises};
    Student group{.name = member.group, .work = member.work, .remarks = member.remarks};
    give_marks(graded, group);
    return feedback_page(graded, group);
}

}  // namespace

FileTree reply_files(const Class& graded, Service service) {
    FileTree files;
    for (const Student& student : graded.students) {
        const fs::path name = student.reply + "feedback.html";
        if (student.service != service || files.contains(name)) continue;
        if (service == Service::moodle) {
            files[name] = feedback_page(graded, student);
            continue;
        }
        // Canvas shows the file under the name of the student's upload.
        files[name] = student.group.empty() ? feedback_page(graded, student) : group_page(graded, student);
        files[name].insert(
            files[name].find('\n') + 1,
            "<!-- This is your feedback. Save it as feedback.html, and open that in a browser. -->\n");
    }
    return files;
}

std::string summary_for(const Class& graded, const Student& student) {
    std::string text =
        fmt::format("Total: {} of {}.", mark_text(student.total), score_text(graded.full_marks()));
    const std::vector<Part> items = graded.items();
    for (std::size_t i = 0; i < items.size(); ++i) {
        const Mark& mark = student.marks[i];
        const std::string verdict =
            i < student.work.size() ? std::string(name_of(student.work[i].result.verdict)) + ", " : "";
        text += mark.score ? fmt::format(" {}: {}{} of {}.", items[i].name, replace_all(verdict, "-", " "),
                                         mark_text(mark), score_text(items[i].points))
                           : fmt::format(" {}: {}.", items[i].name, mark.excused ? "excused" : "no score");
    }
    if (student.late) text += " " + lateness_text(student) + ".";
    for (const Adjustment& adjustment : student.adjustments) {
        if (!adjustment.comment.empty()) text += " " + replace_all(adjustment.comment, "\n", " ");
    }
    return printable(text);
}

}  // namespace warplab
