#include "classroom/marks.hpp"

#include <algorithm>
#include <cmath>

#include "system/text.hpp"

namespace warplab {
namespace {

double tidy_points(double points) {
    return std::round(points * 1e6) / 1e6;
}

/// The share of the score that lateness costs. Empty if that depends on a number of days that is not known.
std::optional<double> late_share(const LatePolicy& policy, const Student& student, const Work& work) {
    if (!student.late || (!student.days_late && !work.late)) return 0;
    std::optional<double> extension;
    for (const Adjustment& each : student.adjustments) {
        if (each.action == Action::extend && (each.item.empty() || each.item == work.result.exercise.number))
            extension = each.number;
    }
    if (!student.days_late) {
        if (extension > 0.0) return 0;
        if (policy.per_day > 0 || (policy.once > 0 && policy.grace_hours > 0)) return std::nullopt;
        return std::min(policy.once, policy.at_most);
    }
    constexpr double slack = 1e-9;  // Hours and minutes are not exact as days.
    const double days = *student.days_late - extension.value_or(0) - slack;
    if (days <= policy.grace_hours / 24) return 0;
    return std::min(policy.once + policy.per_day * std::ceil(days), policy.at_most);
}

Mark checked_mark(const LatePolicy& policy, const Student& student, const Work& work) {
    const std::optional<double> score = score_of(work.result);
    if (!score) {
        const Finding& finding = work.result.findings.front();
        return {.doubt = std::string(trim(finding.title + ". " + finding.detail))};
    }
    if (*score == 0 && !work.rival.empty())
        return {.doubt = work.origin + " fails, but " + work.rival +
                         " may be the answer. That needs a `file` adjustment."};
    const std::optional<double> share = *score > 0 ? late_share(policy, student, work) : 0;
    if (!share)
        return {.doubt = "It is late, and Canvas does not say by how much. That needs a `late` adjustment."};
    return {tidy_points(*score * (1 - *share)), tidy_points(*score * *share)};
}

/// The last `set` holds, and every `add` comes on top of it.
Mark adjusted(Mark mark, const std::vector<Adjustment>& adjustments, const std::string& item) {
    double added = 0;
    for (const Adjustment& each : adjustments) {
        if (each.action == Action::excuse && (each.item.empty() || each.item == item) && !item.empty())
            return {.excused = true};
        if (each.item != item) continue;
        if (each.action == Action::set) mark = {each.number};
        if (each.action == Action::add) added += each.number;
    }
    if (mark.score) mark.score = tidy_points(std::max(0.0, *mark.score + added));
    return mark;
}

/// What is excused does not count, so the rest is scaled up to the full marks.
Mark sum_of(const Class& graded, const std::vector<Mark>& marks) {
    const std::vector<Part> items = graded.items();
    Mark sum{0};
    double possible = 0;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (marks[i].excused) continue;
        if (!marks[i].score) return {.doubt = items[i].name + " has no score"};
        *sum.score += *marks[i].score;
        sum.penalty += marks[i].penalty;
        possible += items[i].points;
    }
    if (possible == 0) return {.excused = true};
    if (possible < graded.full_marks())
        sum.score = std::round(*sum.score * graded.full_marks() / possible * 100) / 100;
    return sum;
}

}  // namespace

void give_marks(const Class& graded, Student& student) {
    student.marks.clear();
    for (const Work& work : student.work) {
        student.marks.push_back(adjusted(checked_mark(graded.late, student, work), student.adjustments,
                                         work.result.exercise.number));
    }
    for (const Part& part : graded.parts)
        student.marks.push_back(adjusted({.doubt = "It is not marked yet."}, student.adjustments, part.name));
    student.total = adjusted(sum_of(graded, student.marks), student.adjustments, "");
}

int exit_status(const Class& graded) {
    int status = 0;
    for (const Student& student : graded.students) {
        if (!student.total.score && !student.total.excused) return 2;
        for (std::size_t i = 0; i < student.work.size(); ++i) {
            if (!student.marks[i].excused && student.work[i].result.verdict != Verdict::passed) status = 1;
        }
    }
    return status;
}

}  // namespace warplab
