#include "classroom/parties.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "classroom/file_names.hpp"
#include "classroom/identity.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

[[noreturn]] void refuse_row(const Adjustment& adjustment, const std::string& why) {
    throw InputError(fmt::format("{}: {}.", adjustment.place, why));
}

class Gathering {
public:
    Gathering(const std::vector<Sender>& senders, const Roster& roster)
        : senders_(senders),
          claims_(roster.empty() ? std::vector<Claim>(senders.size()) : identify(senders, roster)) {
        for (const Enrolled& person : roster) parties_.push_back({person, true});
        for (std::size_t i = 0; i < senders.size(); ++i) {
            const Sender& sender = senders[i];
            for (const std::size_t place : claims_[i].people) {
                parties_[place].senders.push_back(&sender);
                if (claims_[i].group)
                    parties_[place].group = roster[place].group.empty() ? sender.name : roster[place].group;
            }
            if (claims_[i].people.empty() && !sender.stray)
                parties_.push_back({{.name = sender.name, .account = sender.id}, false, {&sender}});
        }
    }

    void apply(const std::vector<Adjustment>& adjustments) {
        Roster enrolled(parties_.size());
        Roster others(parties_.size());
        for (std::size_t i = 0; i < parties_.size(); ++i) {
            (parties_[i].enrolled ? enrolled : others)[i] = parties_[i].person;
            if (!parties_[i].enrolled || !parties_[i].group.empty()) continue;
            for (const Sender* sender : parties_[i].senders) others[i].aliases.push_back(sender->name);
        }
        const std::array directories{Directory(enrolled), Directory(others)};
        for (const Adjustment& adjustment : adjustments) {
            for (const std::size_t place : named_in(adjustment, directories)) {
                parties_[place].adjustments.push_back(adjustment);
                if (adjustment.action == Action::file) hand_over(adjustment, parties_[place]);
            }
        }
    }

    Parties finish() {
        Parties result;
        for (std::size_t i = 0; i < senders_.size(); ++i) {
            const Sender& sender = senders_[i];
            const Claim& claim = claims_[i];
            if (claim.group && result.doubt.empty())
                result.doubt = "Work was sent by groups, and none is known to be this student's.";
            if (handed_over_.contains(&sender) || (sender.stray && was_moved(sender.files.front()))) continue;
            const Arrival& first = sender.files.front().arrival;
            const bool open = sender.stray ? may_hold_code(sender.files.front()) : !is_excused(sender);
            if (sender.stray) {
                result.remarks.push_back(
                    {sender.name, first.refused ? first.fault : "it lies in no student's folder", open});
            } else if (!claim.remark.empty()) {
                result.remarks.push_back({sender.name, claim.remark, open});
            }
            if (claim.may_be_anyones && open)
                result.doubt = "Some work could not be matched to anyone, and it may be this student's.";
        }
        for (Party& party : parties_) {
            if (!party.enrolled && handed_over_.contains(party.senders.front())) continue;
            if (party.person.listed || !party.senders.empty() || !party.adjustments.empty())
                result.all.push_back(std::move(party));
        }
        return result;
    }

private:
    static Directory::Places named_in(const Adjustment& adjustment,
                                      const std::array<Directory, 2>& directories) {
        const std::string& name = adjustment.student;
        for (const Directory& directory : directories) {
            Directory::Places places = directory.identified_by(name);
            if (places.empty()) places = directory.named_by(name);
            if (places.size() > 1)
                refuse_row(adjustment,
                           fmt::format("'{}' could be any of {} students. Give the id", name, places.size()));
            if (places.empty()) places = directory.in_group(name);
            if (!places.empty()) return places;
        }
        refuse_row(adjustment, fmt::format("no student has the id or the name '{}'", name));
    }

    /// The value is a sender's name, a file's whole path, or the end of the path of one of the party's own.
    void hand_over(const Adjustment& adjustment, Party& party) {
        const std::string& wanted = adjustment.file;
        std::vector<std::pair<const Sender*, const SentFile*>> whole;
        std::vector<std::pair<const Sender*, const SentFile*>> partly;
        for (const Sender& sender : senders_) {
            const bool own = std::ranges::count(party.senders, &sender) > 0;
            if (adjustment.item.empty() && (sender.name == wanted || sender.name + "_" + sender.id == wanted))
                whole.emplace_back(&sender, nullptr);
            for (const SentFile& file : sender.files) {
                if (adjustment.item.empty() && sender.stray) continue;
                if (file.origin == wanted) whole.emplace_back(&sender, &file);
                const auto ends_so = [&](const std::string& path) {
                    return ("/" + path).ends_with("/" + wanted);
                };
                if (own && (ends_so(file.origin) || ends_so(join(file.arrival.path, "/"))))
                    partly.emplace_back(&sender, &file);
            }
        }
        const auto& found = whole.empty() ? partly : whole;
        if (found.empty()) refuse_row(adjustment, fmt::format("nothing that arrived is named {}", wanted));
        if (found.size() > 1)
            refuse_row(adjustment,
                       fmt::format("{} files are named {}. Give the whole path", found.size(), wanted));
        const auto [sender, file] = found.front();
        if (!adjustment.item.empty()) party.chosen[adjustment.item] = file;
        if (std::ranges::count(party.senders, sender) > 0) return;

        // A slip in one row must not show a student the work of another. A group's may gain members.
        Claim& claim = claims_[static_cast<std::size_t>(sender - senders_.data())];
        if (!claim.people.empty() && !claim.group)
            refuse_row(adjustment,
                       fmt::format("{} was sent by {}", wanted, parties_[*claim.people.begin()].person.name));
        if (!party.enrolled && !sender->stray)
            refuse_row(adjustment, fmt::format("{} was sent by {}, and no roster has {}", wanted,
                                               sender->name, adjustment.student));
        party.senders.push_back(sender);
        if (claim.group) party.group = sender->name;
        handed_over_.insert(sender);
    }

    /// An instructor dismisses a folder that is nobody's by excusing it.
    [[nodiscard]] bool is_excused(const Sender& sender) const {
        return std::ranges::any_of(parties_, [&](const Party& party) {
            return !party.enrolled && party.senders.front() == &sender &&
                   std::ranges::count(party.adjustments, Action::excuse, &Adjustment::action) > 0;
        });
    }

    [[nodiscard]] bool was_moved(const SentFile& stray) const {
        const auto is_same = [&](const SentFile& file) {
            return file.first_run > stray.last_run && file.arrival.content == stray.arrival.content;
        };
        return !stray.arrival.content.empty() && std::ranges::any_of(senders_, [&](const Sender& sender) {
            return !sender.stray && std::ranges::any_of(sender.files, is_same);
        });
    }

    const std::vector<Sender>& senders_;
    std::vector<Claim> claims_;
    std::vector<Party> parties_;
    std::set<const Sender*> handed_over_;
};

}  // namespace

Parties find_parties(const std::vector<Sender>& senders, const Roster& roster,
                     const std::vector<Adjustment>& adjustments) {
    Gathering gathering(senders, roster);
    gathering.apply(adjustments);
    return gathering.finish();
}

}  // namespace warplab
