#include "classroom/senders.hpp"

#include <algorithm>

#include "classroom/labels.hpp"
#include "classroom/spelling.hpp"
#include "classroom/wrappers.hpp"
#include "system/pattern.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

/// Of two readings, the roster decides, and then which leaves a starter's name. If the roster allows both
/// alike, the id is left out, so that the work reaches nobody by chance.
Label likeliest(const std::vector<Label>& labels, const Roster& roster) {
    static const Pattern starter(R"(^\d\d?[-_][A-Za-z])");
    const auto evidence = [&](const Label& label) {
        const auto person = std::ranges::find_if(
            roster, [&](const Enrolled& each) { return each.account == label.id || each.id == label.id; });
        const bool enrolled = person != roster.end();
        const bool named = enrolled && (bears_name(label.name, person->name) ||
                                        letters_of(label.name) == letters_of(person->group));
        return std::tuple(named, starter.find_in(label.rest).has_value(), enrolled);
    };
    if (labels.size() == 1) return labels[0];
    const auto first = evidence(labels[0]);
    const auto second = evidence(labels[1]);
    if (first == second && std::get<2>(first))
        return {labels[1].name + "_" + labels[1].id, "", labels[1].rest, Service::canvas, labels[1].late};
    return labels[second > first ? 1 : 0];
}

std::optional<Label> plain_label(const Arrival& arrival) {
    const std::string& first = arrival.path.front();
    if (first.find_first_of("/\\") != std::string::npos) return std::nullopt;  // A path that was refused.
    if (is_archive_name(first)) return Label{without_archive_ending(first), "", first};
    return arrival.path.size() > 1 ? std::optional(Label{first}) : std::nullopt;
}

std::vector<std::optional<Label>> labels_of(const std::vector<SentFile>& files, const Roster& roster) {
    std::map<std::string, std::optional<Label>> by_name;
    std::map<std::tuple<std::string, std::string, std::uint64_t>, int> archives;
    for (const SentFile& file : files) {
        const auto& path = file.arrival.path;
        if (by_name.contains(path.front())) continue;
        const std::vector<Label> labels = service_labels(path.front(), path.size() > 1);
        const auto& label = by_name[path.front()] =
            labels.empty() ? std::nullopt : std::optional(likeliest(labels, roster));
        if (label && label->upload > 0 && is_archive_name(path.front()))
            ++archives[{label->name, label->id, label->upload}];
    }
    std::vector<std::optional<Label>> labels;
    for (const SentFile& file : files) {
        const auto& label = by_name[file.arrival.path.front()];
        // Canvas never gives two uploads one number, so lab_1_2_a.zip and lab_1_2_b.zip are not its names.
        const bool genuine = label && archives[{label->name, label->id, label->upload}] < 2;
        labels.push_back(genuine ? label : plain_label(file.arrival));
    }
    return labels;
}

}  // namespace

std::vector<Sender> find_senders(std::vector<SentFile> files, const Roster& roster, const Course& course) {
    std::erase_if(files, [](const SentFile& file) { return file.arrival.path.empty(); });
    for (SentFile& file : files) file.origin = join(file.arrival.path, "/");
    remove_wrappers(files, Directory(roster), course);
    const std::vector<std::optional<Label>> labels = labels_of(files, roster);

    std::map<std::tuple<bool, std::string, std::string>, Sender> senders;
    for (std::size_t i = 0; i < files.size(); ++i) {
        SentFile& file = files[i];
        const Label label = labels[i].value_or(Label{file.origin, "", file.arrival.path.front()});
        Sender& sender = senders
                             .try_emplace({!labels[i], label.name, label.id},
                                          Sender{label.name, label.id, label.service, !labels[i]})
                             .first->second;
        auto& path = file.arrival.path;
        path.front() = label.rest;
        if (label.rest.empty() && path.size() > 1) path.erase(path.begin());
        file.sender = label.name + "/" + label.id;
        file.upload = label.upload;
        file.late = label.late;
        sender.files.push_back(std::move(file));
    }
    std::vector<Sender> all;
    all.reserve(senders.size());
    for (auto& entry : senders) all.push_back(std::move(entry.second));
    return all;
}

}  // namespace warplab
