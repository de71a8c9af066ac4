#include "classroom/class_record.hpp"

#include <fmt/format.h>

#include "system/json_file.hpp"

namespace warplab {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PastMark, mark, verdict, origin, content)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PastStudent, name, id, marks)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OwnCells, shares, texts)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Change, student, what, before, after, cause, run)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Enrolled, name, id, account, service, github, aliases, group, submitted,
                                   trial, listed, rostered)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Arrival, path, fault, refused)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SentFile, arrival, first_run, last_run, common_folders, download, outdated)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ClassRecord, run, files, people, marks, changes, cells, outputs)

namespace {

/// CBOR keeps names and sources that are not UTF-8, which JSON cannot.
fs::path record_file(const fs::path& out) {
    return out / "state" / "class.cbor";
}

}  // namespace

ClassRecord load_record(const fs::path& out) {
    const fs::path file = record_file(out);
    if (!fs::exists(file)) return fs::exists(out / "results.json") ? record_from_outputs(out) : ClassRecord();
    try {
        const auto document = nlohmann::json::from_cbor(read_file(file));
        if (document.at("format") != 1) throw InputError(file.string() + " needs a newer warplab");
        auto record = document.get<ClassRecord>();
        for (std::size_t i = 0; i < record.files.size(); ++i) {
            const std::size_t text = document["files"][i].at("text");
            record.files[i].arrival.content = document.at("texts").at(text);
        }
        for (std::size_t i = 0; i < record.people.size(); ++i) {
            const auto& person = document["people"][i];
            if (person.contains("days_late")) record.people[i].days_late = person["days_late"].get<double>();
        }
        return record;
    } catch (const nlohmann::json::exception& error) {
        throw InputError(fmt::format(
            "{} is damaged. Remove it, and the class is read back from results.json and submissions/. {}",
            file.string(), error.what()));
    }
}

void save_record(const fs::path& out, const ClassRecord& record) {
    nlohmann::json document = record;
    document["format"] = 1;
    std::map<std::string_view, std::size_t> places;  // Copies of the kit hold the same texts many times.
    for (std::size_t i = 0; i < record.files.size(); ++i) {
        const auto [place, is_new] = places.emplace(record.files[i].arrival.content, places.size());
        if (is_new) document["texts"].push_back(record.files[i].arrival.content);
        document["files"][i]["text"] = place->second;
    }
    for (std::size_t i = 0; i < record.people.size(); ++i) {
        if (const auto days = record.people[i].days_late) document["people"][i]["days_late"] = *days;
    }
    std::string bytes;
    nlohmann::json::to_cbor(document, bytes);
    write_file(record_file(out), bytes);
}

std::string files_fingerprint(const std::map<std::string, std::string>& files) {
    std::string all;
    for (const auto& [name, text] : files) all += fmt::format(" {} {} {}", name, text.size(), text);
    return fingerprint(all);
}

}  // namespace warplab
