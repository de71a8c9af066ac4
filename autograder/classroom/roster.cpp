#include "classroom/roster.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "classroom/spelling.hpp"
#include "system/pattern.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

/// Moodle writes "Submitted for grading - 2 days 3 hours late".
std::optional<double> days_late_in(const std::string& status) {
    static const Pattern late(R"(((?:\d{1,6} [a-z]+ )+)late\b)");
    const auto match = late.find_in(status);
    if (!match) return std::nullopt;
    const std::map<char, double> days_in{
        {'y', 365}, {'d', 1}, {'h', 1.0 / 24}, {'m', 1.0 / 1440}, {'s', 1.0 / 86400}};
    const std::vector<std::string> words = split(match->at(1), ' ');
    double days = 0;
    for (std::size_t i = 0; i + 1 < words.size(); i += 2) {
        const auto unit = days_in.find(words[i + 1].front());
        if (unit != days_in.end()) days += std::stod(words[i]) * unit->second;
    }
    return days;
}

Service service_of(const Sheet& sheet, std::size_t header) {
    if (sheet.find(header, "github_username")) return Service::none;
    if (sheet.find(header, "Identifier")) return Service::moodle;
    const bool is_export = sheet.find(header, "ID") && sheet.find(header, "Section");
    return is_export || sheet.find(header, "canvas_user_id") ? Service::canvas : Service::none;
}

/// What a comparison asks of a person, worked out once.
struct Traits {
    explicit Traits(const Enrolled& whose)
        : person(&whose),
          keys(whose.keys()),
          spellings(spellings_of(whose.name.empty() ? whose.id : whose.name)) {}

    const Enrolled* person;
    std::vector<std::string> keys;
    std::set<std::string> spellings;
};

bool has_same_key(const Traits& first, const Traits& second) {
    const Enrolled& a = *first.person;
    const Enrolled& b = *second.person;
    if (!a.account.empty() && !b.account.empty()) return a.account == b.account && a.service == b.service;
    // An instructor's own numbers may equal a service's by chance.
    if (!a.number().empty() && a.number() == b.number() && a.account != b.account)
        return bears_name(a.name, b.name) || bears_name(b.name, a.name);
    return std::ranges::find_first_of(first.keys, second.keys) != first.keys.end();
}

bool has_same_name(const Traits& first, const Traits& second) {
    const Enrolled& a = *first.person;
    const Enrolled& b = *second.person;
    return (a.account.empty() || b.account.empty()) && (a.id.empty() || b.id.empty()) &&
           std::ranges::find_first_of(first.spellings, second.spellings) != first.spellings.end();
}

void fill_in(Enrolled& person, const Enrolled& other) {
    // A newer table of the same kind also knows that someone has left a group, or is no longer late.
    const bool current = (person.service == Service::moodle && other.service == Service::moodle) ||
                         (person.rostered && other.rostered && other.service != Service::moodle);
    for (const auto field : {&Enrolled::name, &Enrolled::id, &Enrolled::account, &Enrolled::github}) {
        if ((person.*field).empty()) person.*field = other.*field;
    }
    if (other.rostered && !person.rostered && !other.name.empty()) person.name = other.name;
    if (person.service == Service::none) person.service = other.service;
    if (person.aliases.empty()) person.aliases = other.aliases;
    if (!current && person.group.empty()) person.group = other.group;
    if (!current && !person.days_late) person.days_late = other.days_late;
    person.submitted = person.submitted || (!current && other.submitted);
    person.trial = person.trial || other.trial;
    person.listed = person.listed || other.listed;
    person.rostered = person.rostered || other.rostered;
}

}  // namespace

std::vector<std::string> Enrolled::keys() const {
    std::vector<std::string> all = aliases;
    all.insert(all.end(), {id, account, github});
    std::erase(all, "");
    for (std::string& key : all) key = lower_case(key);
    return all;
}

std::size_t header_of(const Sheet& sheet, const fs::path& file) {
    for (std::size_t row = 0; row < sheet.rows(); ++row) {
        for (const char* name :
             {"Student", "Name", "Full name", "LastName", "Identifier", "ID", "github_username"}) {
            if (sheet.find(row, name)) return row;
        }
    }
    throw InputError(fmt::format(
        "{} has no column named Student, Name, ID or Identifier. Export it in English.", file.string()));
}

Roster people_in(const Sheet& sheet, std::size_t header) {
    const Service service = service_of(sheet, header);
    Roster people;
    for (std::size_t row = header + 1; row < sheet.rows(); ++row) {
        const auto cell = [&](std::initializer_list<const char*> names) {
            for (const char* name : names) {
                if (const auto column = sheet.find(header, name)) return sheet.cell(row, *column);
            }
            return std::string();
        };
        Enrolled person{.name = cell({"Student", "Full name", "Name", "LastName"}),
                        .service = service,
                        .github = cell({"github_username"}),
                        .group = cell({"Group", "group_name"}),
                        .row = row};
        if (const std::string first = cell({"FirstName"}); !first.empty()) person.name += ", " + first;
        const std::string number = cell({"canvas_user_id", "Identifier", "roster_identifier", "ID"});
        (service == Service::none ? person.id : person.account) = number;
        for (const char* name :
             {"SIS User ID", "SIS Login ID", "user_id", "login_id", "ID number", "Email address", "Email"})
            person.aliases.push_back(cell({name}));
        std::erase(person.aliases, "");
        if (service == Service::moodle) {
            person.account.erase(0, number.find_last_not_of("0123456789") + 1);
            person.days_late = days_late_in(cell({"Status"}));
            person.submitted = cell({"Status"}).starts_with("Submitted");
        }
        person.trial = service == Service::canvas && spellings_of(person.name).contains("teststudent");
        // Canvas has rows without an ID for the points and the posting policy.
        const bool named = !(person.name + person.number() + person.github).empty();
        if (service == Service::canvas ? !number.empty() : named) people.push_back(person);
    }
    return people;
}

Roster read_roster(const fs::path& file) {
    const Sheet sheet(file);
    Roster people = people_in(sheet, header_of(sheet, file));
    for (Enrolled& person : people) {
        person.rostered = true;
        person.listed = !person.trial;
        person.row.reset();
    }
    return people;
}

void merge_rosters(Roster& roster, const Roster& more) {
    const std::vector<Traits> known(roster.begin(), roster.end());
    const std::vector<Traits> added(more.begin(), more.end());
    std::map<std::size_t, std::size_t> partner;  // By place in `more`.
    std::set<std::size_t> taken;
    for (const auto is_same : {has_same_key, has_same_name}) {
        std::map<std::size_t, std::vector<std::size_t>> options;
        std::map<std::size_t, int> suitors;
        for (std::size_t i = 0; i < added.size(); ++i) {
            for (std::size_t j = 0; j < known.size() && !partner.contains(i); ++j) {
                if (taken.contains(j) || !is_same(known[j], added[i])) continue;
                options[i].push_back(j);
                ++suitors[j];
            }
        }
        for (const auto& [i, places] : options) {
            if (places.size() == 1 && suitors[places.front()] == 1) taken.insert(partner[i] = places.front());
        }
    }
    for (std::size_t i = 0; i < more.size(); ++i) {
        partner.contains(i) ? fill_in(roster[partner[i]], more[i]) : roster.push_back(more[i]);
    }
}

}  // namespace warplab
