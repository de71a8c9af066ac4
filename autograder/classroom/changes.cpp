#include "classroom/changes.hpp"

#include <algorithm>
#include <functional>

#include "system/text.hpp"

namespace warplab {
namespace {

PastStudent standing_of(const Class& graded, const Student& student) {
    PastStudent now{student.name, student.id, {{"", {mark_text(student.total)}}}};
    const std::vector<Part> items = graded.items();
    for (std::size_t i = 0; i < items.size(); ++i) {
        PastMark& mark = now.marks[items[i].name] = {mark_text(student.marks[i])};
        if (i >= student.work.size()) continue;
        const Work& work = student.work[i];
        mark = {mark.mark, std::string(name_of(work.result.verdict)), work.origin,
                files_fingerprint(work.files)};
    }
    return now;
}

/// For each student of now, who they were. A roster that is added or changed renames people.
std::map<const PastStudent*, const PastStudent*> pair_up(const std::vector<PastStudent>& now,
                                                         const std::vector<PastStudent>& before) {
    using Test = std::function<bool(const PastStudent&, const PastStudent&)>;
    const Test same_files = [](const PastStudent& a, const PastStudent& b) {
        return std::ranges::any_of(a.marks, [&](const auto& entry) {
            const auto other = b.marks.find(entry.first);
            return other != b.marks.end() && !entry.second.origin.empty() &&
                   other->second.origin == entry.second.origin;
        });
    };
    const Test same_both = [](auto& a, auto& b) { return a.id == b.id && a.name == b.name; };
    const Test same_id = [](auto& a, auto& b) { return !a.id.empty() && a.id == b.id; };
    const Test same_name = [](auto& a, auto& b) { return a.name == b.name; };
    std::map<const PastStudent*, const PastStudent*> pairs;
    std::set<const PastStudent*> taken;
    for (const Test& is_same : {same_both, same_id, same_name, same_files}) {
        for (const PastStudent& student : now) {
            for (const PastStudent& past : before) {
                if (pairs.contains(&student)) break;
                if (!taken.contains(&past) && is_same(student, past)) taken.insert(pairs[&student] = &past);
            }
        }
    }
    return pairs;
}

std::string standing_text(const PastMark& past) {
    const std::string mark = past.mark.empty() ? "no score" : past.mark;
    return past.verdict.empty() ? mark : mark + " (" + past.verdict + ")";
}

std::string cause_of(const PastMark& before, const PastMark& now) {
    if (before.content != now.content)
        return now.origin.empty() ? "no file is graded now" : "another file is graded";
    if (before.verdict == now.verdict) return "";
    return now.origin.empty() ? "" : "the same file, under another kit, seed or course file";
}

void compare_standings(const PastStudent& before, const PastStudent& now, std::vector<Change>& changes) {
    const auto add = [&](const std::string& item, const PastMark& old) {
        const std::string what = item.empty() ? "total" : item;
        if (!now.marks.contains(item)) {
            changes.push_back({now.name, what, standing_text(old), "gone", "no longer in the assignment"});
        } else if (const PastMark& mark = now.marks.at(item); standing_text(mark) != standing_text(old)) {
            changes.push_back({now.name, what, standing_text(old), standing_text(mark), cause_of(old, mark)});
        }
    };
    if (before.name != now.name) changes.push_back({now.name, "name", before.name, now.name});
    const std::size_t earlier = changes.size();
    for (const auto& [item, old] : before.marks) {
        if (!item.empty()) add(item, old);
    }
    // The total of a single item says nothing new.
    if (now.marks.size() > 2 || before.marks.size() > 2 || changes.size() == earlier)
        add("", before.marks.at(""));
}

}  // namespace

void note_changes(Class& graded, ClassRecord& record) {
    std::vector<PastStudent> now;
    now.reserve(graded.students.size());
    for (const Student& student : graded.students) now.push_back(standing_of(graded, student));
    std::set<const PastStudent*> found;
    for (const auto& [student, past] : pair_up(now, record.marks)) {
        compare_standings(*past, *student, graded.changes);
        found.insert(past);
    }
    for (const PastStudent& past : record.marks) {
        if (found.contains(&past)) continue;
        graded.changes.push_back(
            {past.name, "total", standing_text(past.marks.at("")), "gone", "no longer in the class"});
    }
    record.marks = now;
}

}  // namespace warplab
