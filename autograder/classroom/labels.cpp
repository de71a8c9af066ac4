#include "classroom/labels.hpp"

#include "classroom/unpack.hpp"
#include "system/pattern.hpp"
#include "system/text.hpp"

namespace warplab {

std::vector<Label> service_labels(const std::string& name, bool is_folder) {
    // Moodle's default group has no id.
    static const Pattern moodle(R"(^(.*?)(?:_(\d+))?_assignsubmission_[a-z]+_?(.*)$)");
    static const std::string upload = R"(_(?:([1-9]\d{0,17})_(.+)|((?:text|link)\.html))$)";
    static const Pattern anonymous(R"(^(LATE_)?(anon_[A-Za-z0-9]+))" + upload);
    static const Pattern canvas(R"(^(.*?)(_LATE)?_([1-9]\d*))" + upload);
    // Canvas removes _12_ from within a name, but one may still end in a number.
    static const Pattern numbered_name(R"(^(.*?_\d+)(_LATE)?_([1-9]\d*))" + upload);
    static const Pattern dated(R"(^\D*_(20\d\d_\d\d?_\d\d?|\d\d?_\d\d?_20\d\d)([._ ]|$))");
    const auto number = [](const std::string& digits) { return digits.empty() ? 0 : std::stoull(digits); };

    if (const auto m = moodle.find_in(name)) return {{m->at(1), m->at(2), m->at(3), Service::moodle}};
    if ((is_folder && !is_archive_name(name)) || dated.find_in(name)) return {};  // Canvas makes no folders.
    if (const auto m = anonymous.find_in(name))
        return {
            {m->at(2), m->at(2), m->at(4) + m->at(5), Service::canvas, !m->at(1).empty(), number(m->at(3))}};
    std::vector<Label> labels;
    for (const Pattern* pattern : {&canvas, &numbered_name}) {
        const auto m = pattern->find_in(name);
        if (!m || (!labels.empty() && m->at(1) != labels[0].name + "_" + labels[0].id)) continue;
        labels.push_back(
            {m->at(1), m->at(3), m->at(5) + m->at(6), Service::canvas, !m->at(2).empty(), number(m->at(4))});
    }
    return labels;
}

std::string without_archive_ending(const std::string& name) {
    if (!is_archive_name(name)) return name;
    const fs::path stem = fs::path(name).stem();
    return lower_case(name).ends_with(".tar.gz") ? stem.stem() : stem;
}

}  // namespace warplab
