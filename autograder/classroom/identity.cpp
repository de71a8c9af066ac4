#include "classroom/identity.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "classroom/spelling.hpp"

namespace warplab {
namespace {

Claim no_match(const std::string& why = "graded, but not on the roster") {
    return {.remark = why, .may_be_anyones = true};
}

class Identifier {
public:
    Identifier(const std::vector<Sender>& senders, const Roster& roster)
        : roster_(roster), directory_(roster) {
        for (const Sender& sender : senders) {
            if (!sender.id.empty()) ++senders_of_id_[sender.id];
            for (const auto& entry : directory_.repository_owners(sender.name)) ++repositories_[entry.first];
        }
    }

    [[nodiscard]] Claim claim_of(const Sender& sender) const {
        if (sender.stray) return no_match("it lies in no student's folder");
        if (sender.service == Service::none || sender.id.empty()) return by_label(sender.name);
        // Moodle numbers groups apart from participants, so a group's id says nothing of a person.
        const Directory::Places members = directory_.in_group(sender.name);
        if (sender.service == Service::moodle && !members.empty()) return {members, "", true};

        Directory::Places holders;
        for (std::size_t i = 0; i < roster_.size(); ++i) {
            const Enrolled& person = roster_[i];
            if (sender.id == (person.account.empty() ? person.id : person.account)) holders.insert(i);
        }
        if (holders.size() > 1) return no_match("the roster has several rows with the id " + sender.id);
        return holders.empty() ? by_unknown_id(sender) : by_id(sender, *holders.begin(), members);
    }

private:
    [[nodiscard]] Claim by_id(const Sender& sender, std::size_t place,
                              const Directory::Places& members) const {
        const Enrolled& person = roster_[place];
        const Directory::Places named = directory_.named_by(sender.name);
        const bool shared = senders_of_id_.at(sender.id) > 1;
        const bool blind = sender.service == Service::moodle && sender.name == "Participant";
        if (named.contains(place)) return {{place}};
        if (members.contains(place)) return {members, "", true};
        // Before version 4.1, Moodle gave each member a copy of the group's work, named GROUP-MEMBER.
        if (!person.group.empty() &&
            spellings_of(person.group + " " + person.name).contains(letters_of(sender.name)))
            return {{place}, "", true};
        if (named.empty() && !shared && (blind || bears_name(sender.name, person.name))) return {{place}};
        // Canvas names a group's upload after the group, with the id of one member.
        if (named.empty() && !shared && sender.service == Service::canvas &&
            person.service == Service::canvas) {
            return {
                {place},
                fmt::format("it has the id of {} under another name, as a group's work does. Any other "
                            "members are unknown: name Canvas's group roster as `roster` in the course file",
                            person.name),
                true};
        }
        return no_match(fmt::format(
            "graded, but on the roster its id {} belongs to {}. For groups, the roster needs a Group column",
            sender.id, person.name));
    }

    [[nodiscard]] Claim by_unknown_id(const Sender& sender) const {
        const Directory::Places named = directory_.named_by(sender.name);
        if (named.size() == 1 && roster_[*named.begin()].number().empty())
            return {.people = named, .by_name_alone = true};
        if (!named.empty()) return no_match("graded, but the roster has this name under another id");
        // Where the roster knows the download's other ids, this is someone who has left the course.
        const auto has_sent = [&](const Enrolled& person) {
            return senders_of_id_.contains(person.account.empty() ? person.id : person.account);
        };
        Claim claim = no_match();
        claim.may_be_anyones =
            std::ranges::none_of(roster_, has_sent) || !directory_.in_group(sender.name).empty();
        return claim;
    }

    [[nodiscard]] Claim by_label(const std::string& label) const {
        const auto one_of = [](const Directory::Places& people, bool by_name) {
            if (people.size() == 1) return Claim{.people = people, .by_name_alone = by_name};
            return no_match(fmt::format("graded, but it could be any of {} on the roster", people.size()));
        };
        if (const auto people = directory_.identified_by(label); !people.empty())
            return one_of(people, false);
        if (const auto people = directory_.named_by(label); !people.empty()) return one_of(people, true);
        if (const auto people = directory_.in_group(label); !people.empty()) return {people, "", true};
        if (const auto claim = by_repository(label)) return *claim;
        if (const auto people = directory_.named_within(label); !people.empty()) return one_of(people, true);
        return no_match();
    }

    /// The assignment's name is the beginning that explains the most repositories.
    [[nodiscard]] std::optional<Claim> by_repository(const std::string& label) const {
        const auto owners = directory_.repository_owners(label);
        if (owners.empty()) return std::nullopt;
        int most = 0;
        std::vector<std::string> assignments;
        for (const auto& [assignment, count] : repositories_) {
            if (!label.starts_with(assignment + "-") || count < most) continue;
            if (std::exchange(most, count) < count) assignments.clear();
            assignments.push_back(assignment);
        }
        if (assignments.size() > 1) return no_match("graded, but its name fits several GitHub users");
        if (!owners.contains(assignments.front())) return no_match();
        const bool group = !directory_.in_group(label.substr(assignments.front().size())).empty();
        const Directory::Places& people = owners.at(assignments.front());
        if (!group && people.size() > 1) return no_match("the roster has this GitHub user several times");
        const std::string remark =
            "taken as a repository of the assignment " + assignments.front() + ", which no other confirms";
        return Claim{people, most > 1 ? "" : remark, group};
    }

    const Roster& roster_;
    Directory directory_;
    std::map<std::string, int> senders_of_id_;
    std::map<std::string, int> repositories_;
};

}  // namespace

std::vector<Claim> identify(const std::vector<Sender>& senders, const Roster& roster) {
    const Identifier identifier(senders, roster);
    std::vector<Claim> claims;
    std::multimap<std::size_t, const Sender*> claimants;
    for (const Sender& sender : senders) {
        for (const std::size_t place : claims.emplace_back(identifier.claim_of(sender)).people)
            claimants.emplace(place, &sender);
    }
    // A name is no proof once a second sender has it too. A folder may still join its owner's upload.
    for (std::size_t i = 0; i < senders.size(); ++i) {
        if (!claims[i].by_name_alone) continue;
        const std::size_t place = *claims[i].people.begin();
        for (auto [rival, end] = claimants.equal_range(place); rival != end; ++rival) {
            const Sender& other = *rival->second;
            if (&other == &senders[i] || other.id.empty() != senders[i].id.empty()) continue;
            claims[i] =
                no_match(fmt::format("graded, but {} could be {} too", other.name, roster[place].name));
        }
    }
    return claims;
}

}  // namespace warplab
