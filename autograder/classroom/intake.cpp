#include "classroom/intake.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "classroom/parties.hpp"
#include "classroom/spelling.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

std::string slug_of(const Student& student) {
    constexpr std::size_t longest = 100;
    std::string slug = student.name.substr(0, longest);
    if (!student.id.empty() && slug.find(student.id) == std::string::npos)
        slug += "-" + student.id.substr(0, longest);
    for (char& c : slug) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte < 0x80 && std::isalnum(byte) == 0 && (c != '-' || &c == slug.data())) c = '_';
    }
    return valid_utf8(slug);
}

std::string distinct(const std::string& wanted, std::set<std::string>& taken) {
    std::string name = wanted;
    for (int copy = 2; name.empty() || !taken.insert(lower_case(name)).second; ++copy)
        name = fmt::format("{}_{}", wanted, copy);
    return name;
}

void name_distinctly(std::vector<Student>& students) {
    std::map<std::string, int> uses;
    for (Student& student : students) ++uses[student.name = valid_utf8(printable(student.name))];
    std::set<std::string> names;
    std::set<std::string> slugs;
    for (Student& student : students) {
        if ((uses[student.name] > 1 || student.name.empty()) && !student.id.empty())
            student.name += " (" + student.id + ")";
        student.name = distinct(student.name, names);
        student.slug = distinct(slug_of(student), slugs);
    }
}

/// Canvas hands a file back to the user and the upload that the first two numbers in its name give, and
/// Moodle to the participant that the second word gives. So the name itself must hold no underscore.
void address_reply(Student& student, const Party& party) {
    const std::string name = letters_of(student.name.substr(0, 100));
    const SentFile* newest = nullptr;
    const Sender* source = nullptr;
    for (const Sender* sender : party.senders) {
        for (const SentFile& file : sender->files) {
            if (sender->id.empty() || (newest != nullptr && file.upload <= newest->upload)) continue;
            newest = &file;
            source = sender;
        }
    }
    if (party.person.service == Service::moodle) {
        student.service = Service::moodle;
        student.reply = fmt::format("{}_{}_assignsubmission_file_", name, party.person.account);
    } else if (source != nullptr && source->service == Service::moodle && party.group.empty()) {
        student.service = Service::moodle;
        student.reply = fmt::format("{}_{}_assignsubmission_file_", name, source->id);
    } else if (source != nullptr && newest->upload > 0) {
        student.service = Service::canvas;
        const std::string sender = letters_of(source->name.substr(0, 100));
        const bool numeric = sender.find_first_not_of("0123456789") == std::string::npos;
        const std::string prefix = source->id == source->name ? "" : (numeric ? "n" : "") + sender + "_";
        student.reply = fmt::format("{}{}_{}_", prefix, source->id, newest->upload);
    }
}

Student student_for(const Party& party, const std::string& doubt, const Class& graded, const Course& course) {
    const Enrolled& person = party.person;
    // A file that is sent again by hand must not rename the student, so the service's name comes first.
    const auto by_hand = [](const Sender* sender) { return sender->service == Service::none; };
    const Sender* own = party.senders.empty() || !party.group.empty()
                            ? nullptr
                            : *std::ranges::min_element(party.senders, {}, by_hand);
    Student student{.name = person.name,
                    .id = person.number().empty() && own != nullptr ? own->id : person.number(),
                    .group = party.group,
                    .days_late = person.days_late,
                    .row = person.row,
                    .adjustments = party.adjustments};
    if (!person.rostered && own != nullptr && !own->stray) student.name = own->name;
    if (student.name.empty()) student.name = student.id.empty() ? person.github : student.id;
    student.trial = person.trial || (own != nullptr && own->service == Service::canvas &&
                                     spellings_of("Test Student").contains(own->name));

    std::vector<const SentFile*> files;
    for (const Sender* sender : party.senders) {
        for (const SentFile& file : sender->files) files.push_back(&file);
    }
    match_files(student, files, graded.exercises, course, party.chosen);
    const std::string why =
        person.submitted ? "Moodle has a submission, but no download has held it." : doubt;
    for (Work& work : student.work) {
        if (files.empty() && !why.empty()) work = work_in_doubt(Exercise(work.result.exercise), why);
        student.late = student.late || work.late;
        if (!party.group.empty()) work.sender = party.group;
    }
    for (const Adjustment& adjustment : student.adjustments) {
        if (adjustment.action == Action::late) student.days_late = adjustment.number;
    }
    if (student.days_late) student.late = *student.days_late > 0;
    return student;
}

}  // namespace

void receive(ClassRecord& record, const fs::path& submissions, const Course& course) {
    std::vector<Arrival> arrivals = unpack(submissions);
    std::vector<SentFile> alone;
    add_delivery(alone, arrivals, 0);
    const std::vector<Sender> senders = find_senders(std::move(alone), {}, course);
    if (std::ranges::all_of(senders, &Sender::stray)) {
        std::string found;
        for (std::size_t i = 0; i < std::min<std::size_t>(senders.size(), 5); ++i) {
            const Arrival& stray = senders[i].files.front().arrival;
            found += fmt::format("\n  {}: {}", senders[i].name,
                                 stray.refused ? stray.fault : "it lies in no student's folder");
        }
        throw InputError(
            fmt::format("{} holds no student's work. It needs a folder for each student, or a download "
                        "from Canvas or Moodle.{}",
                        submissions.string(), found));
    }
    add_delivery(record.files, std::move(arrivals), ++record.run, fs::canonical(submissions));
}

Class take_in(ClassRecord& record, const CourseFile& settings, const std::vector<Exercise>& exercises,
              Roster roster, const fs::path& adjustments) {
    Class graded{settings.title, exercises, settings.parts, settings.late};
    // Someone whom a new roster lacks stays only for the work that they have sent.
    for (Enrolled& person : record.people) {
        person.listed = person.listed && settings.roster.empty();
        person.row.reset();
    }
    merge_rosters(roster, record.people);
    const std::vector<Sender> senders = find_senders(record.files, roster, settings.all);
    const Parties parties =
        find_parties(senders, roster,
                     adjustments.empty() ? std::vector<Adjustment>()
                                         : read_adjustments(adjustments, graded.items(), settings.all));
    graded.remarks = parties.remarks;
    record.people = roster;
    for (const Party& party : parties.all) {
        Student& student =
            graded.students.emplace_back(student_for(party, parties.doubt, graded, settings.all));
        if (party.enrolled || roster.empty()) address_reply(student, party);
    }
    std::ranges::stable_sort(graded.students, {}, [](const Student& student) {
        return std::tuple(lower_case(student.name), student.name, student.id);
    });
    name_distinctly(graded.students);
    return graded;
}

}  // namespace warplab
