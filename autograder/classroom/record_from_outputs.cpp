// Reads a class back from results.json and submissions/.
#include <algorithm>

#include "classroom/class_record.hpp"
#include "classroom/labels.hpp"
#include "system/json_file.hpp"
#include "system/pattern.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

std::string stored_score(const Json& value) {
    return value.is_null() ? "" : score_text(value.get<double>());
}

/// The file and what it includes. The folder also holds the lesson's other exercises.
std::map<std::string, std::string> stored_files(const fs::path& main) {
    const Pattern include(R"re(^\s*#\s*include\s*["<](?:\./)?([^/\\">]+)[">])re");
    std::map<std::string, std::string> files;
    for (std::vector<std::string> unread{main.filename()}; !unread.empty();) {
        const fs::path file = main.parent_path() / unread.back();
        unread.pop_back();
        if (files.contains(file.filename()) || !fs::is_regular_file(file)) continue;
        for (const std::string& line : split(files[file.filename()] = read_file(file), '\n')) {
            if (const auto match = include.find_in(line)) unread.push_back(match->at(1));
        }
    }
    return files;
}

/// Where a file of this name would have lain beside the origin, with a service's prefix if that has one.
std::vector<std::string> beside(const std::string& origin, const std::string& name) {
    std::vector<std::string> path = split(origin, '/');
    const std::vector<Label> labels = service_labels(path.back(), false);
    path.back().resize(labels.empty() ? 0 : path.back().size() - labels.back().rest.size());
    path.back() += name;
    return path;
}

void read_student(const fs::path& out, const Json& student, ClassRecord& record,
                  std::map<std::vector<std::string>, Arrival>& arrivals) {
    const fs::path page = student.at("feedback").get<std::string>();
    PastStudent& past = record.marks.emplace_back(PastStudent{student.at("student"), student.at("id")});
    past.marks[""] = {stored_score(student.at("total"))};
    record.outputs[page] = "";
    for (const Json& result : student.at("results")) {
        const std::string origin = result.at("origin");
        const fs::path shown = result.at("file").get<std::string>();
        const fs::path folder = "submissions" / page.stem() / shown.parent_path().filename();
        const auto files = stored_files(out / folder / shown.filename());
        past.marks[result.at("exercise")] = {stored_score(result.at("score")), result.at("verdict"), origin,
                                             files_fingerprint(files)};
        if (origin.empty()) continue;
        const std::vector<std::string> main = split(origin, '/');
        arrivals[main] = {main, "", "its copy has gone from submissions/", true};
        for (const auto& [name, text] : files) {
            const auto path = name == shown.filename() ? main : beside(origin, name);
            if (path == main || !arrivals.contains(path)) arrivals[path] = {path, text};
            record.outputs[folder / name] = "";
        }
    }
    for (const Json& remark : student.at("remarks")) {
        const std::string cause = remark.at("cause");
        if (cause == "part of a copy of the kit" || cause.ends_with("is graded instead")) continue;
        // Only graded files were kept. One that might be an answer leaves its exercise open.
        const std::vector<std::string> path = split(remark.at("file").get<std::string>(), '/');
        arrivals.try_emplace(
            path, Arrival{path, "", "it was not kept, so grade its download again", remark.at("serious")});
    }
}

}  // namespace

ClassRecord record_from_outputs(const fs::path& out) {
    ClassRecord record{.run = 1};
    std::map<std::vector<std::string>, Arrival> by_path;
    read_json_file(out / "results.json", [&](const Json& document) {
        for (const Json& student : document.at("students")) {
            read_student(out, student, record, by_path);
            if (student.at("total").is_null() || !fs::exists(out / "gradebook.csv")) continue;
            const std::string id = student.at("id");
            record.cells["/" + (id.empty() ? student.at("student").get<std::string>() : id)].shares.insert(
                student.at("total").get<double>() / document.at("max_total").get<double>());
        }
    });
    std::vector<Arrival> arrivals;
    arrivals.reserve(by_path.size());
    for (auto& entry : by_path) arrivals.push_back(std::move(entry.second));
    add_delivery(record.files, std::move(arrivals), record.run);
    return record;
}

}  // namespace warplab
