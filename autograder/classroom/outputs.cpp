#include "classroom/outputs.hpp"

#include "classroom/includes.hpp"
#include "classroom/pages.hpp"
#include "classroom/replies.hpp"
#include "report/json.hpp"
#include "table/table.hpp"

namespace warplab {
namespace {

std::string grades_csv(const Class& graded) {
    std::string csv = "student";
    for (const Part& item : graded.items()) csv += "," + text_cell(item.name);
    csv += ",total\n";
    for (const Student& student : graded.students) {
        csv += text_cell(student.name);
        for (const Mark& mark : student.marks) csv += "," + mark_text(mark);
        csv += "," + mark_text(student.total) + "\n";
    }
    return csv;
}

Json remarks_json(const std::vector<Remark>& remarks) {
    Json all = Json::array();
    for (const Remark& remark : remarks)
        all.push_back({{"file", remark.file}, {"cause", remark.cause}, {"serious", remark.serious}});
    return all;
}

Json adjustment_json(const Adjustment& adjustment) {
    const Action action = adjustment.action;
    const Json value = action == Action::file                                  ? Json(adjustment.file)
                       : action == Action::excuse || action == Action::comment ? Json(nullptr)
                                                                               : Json(adjustment.number);
    return {{"exercise", adjustment.item},
            {"action", name_of(action)},
            {"value", value},
            {"comment", adjustment.comment}};
}

Json student_json(const Class& graded, const Student& student) {
    Json results = Json::array();
    Json parts = Json::array();
    const std::vector<Part> items = graded.items();
    for (std::size_t i = 0; i < items.size(); ++i) {
        const Mark& mark = student.marks[i];
        const Json marked{
            {"score", or_null(mark.score)}, {"max_score", items[i].points}, {"excused", mark.excused}};
        if (i >= student.work.size()) {
            parts.emplace_back(Json{{"name", items[i].name}}).update(marked);
            continue;
        }
        const Work& work = student.work[i];
        Json& result = results.emplace_back(result_json(work.result));
        result.update({{"origin", work.origin},
                       {"unchanged_starter", work.untouched},
                       {"copy_of_solution", work.copied},
                       {"guessed", !work.guess.empty()},
                       {"checked_score", or_null(score_of(work.result))},
                       {"late_penalty", mark.penalty}});
        result.update(marked);
    }
    Json adjustments = Json::array();
    for (const Adjustment& adjustment : student.adjustments)
        adjustments.push_back(adjustment_json(adjustment));
    return {{"student", student.name},
            {"id", student.id},
            {"group", student.group},
            {"late", student.late},
            {"days_late", or_null(student.days_late)},
            {"total", or_null(student.total.score)},
            {"excused", student.total.excused},
            {"feedback", "feedback/" + student.slug + ".html"},
            {"results", results},
            {"parts", parts},
            {"adjustments", adjustments},
            {"remarks", remarks_json(student.remarks)}};
}

/// Fields may be added to format 1, but none may change or go.
Json class_json(const Plan& plan, const Class& graded, const std::vector<SimilarPair>& pairs) {
    Json students = Json::array();
    for (const Student& student : graded.students) students.push_back(student_json(graded, student));
    Json changes = Json::array();
    for (const Change& each : graded.changes) {
        changes.push_back({{"student", each.student},
                           {"what", each.what},
                           {"before", each.before},
                           {"after", each.after},
                           {"cause", each.cause}});
    }
    Json similar = Json::array();
    for (const SimilarPair& pair : pairs) {
        similar.push_back(
            {{"students", Json::array({graded.students[pair.first].name, graded.students[pair.second].name})},
             {"exercise", graded.exercises[pair.exercise].number},
             {"share", pair.share}});
    }
    return {{"format", 1},
            {"title", graded.title},
            {"backend", plan.backend},
            {"seed", plan.seed},
            {"sandboxed", plan.sandboxed},
            {"max_total", graded.full_marks()},
            {"students", students},
            {"remarks", remarks_json(graded.remarks)},
            {"changes", changes},
            {"similar", similar}};
}

}  // namespace

FileTree students_files(const Class& graded) {
    FileTree files{{"grades.csv", grades_csv(graded)}};
    for (const Student& student : graded.students) {
        files[fs::path("feedback") / (student.slug + ".html")] = feedback_page(graded, student);
        for (const Work& work : student.work) {
            const fs::path folder = fs::path("submissions") / student.slug / folder_for(work);
            for (const auto& [name, text] : work.files) files[(folder / name).lexically_normal()] = text;
        }
    }
    for (const auto& [service, name] :
         {std::pair{Service::canvas, "feedback-canvas.zip"}, {Service::moodle, "feedback-moodle.zip"}}) {
        if (const FileTree pages = reply_files(graded, service); !pages.empty()) files[name] = zipped(pages);
    }
    return files;
}

FileTree instructors_files(const Plan& plan, const Class& graded, const std::vector<Change>& earlier) {
    const std::vector<SimilarPair> pairs = similar_pairs(graded);
    return {{"overview.html", overview_page(graded, earlier, pairs)},
            {"results.json", json_text(class_json(plan, graded, pairs))}};
}

}  // namespace warplab
