#include "classroom/directory.hpp"

#include "classroom/spelling.hpp"
#include "system/pattern.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

Directory::Places look_up(const std::map<std::string, Directory::Places>& index, const std::string& key) {
    const auto found = index.find(key);
    return found == index.end() || key.empty() ? Directory::Places() : found->second;
}

}  // namespace

Directory::Directory(const Roster& roster) {
    for (std::size_t i = 0; i < roster.size(); ++i) {
        const Enrolled& person = roster[i];
        exact_[lower_case(person.name)].insert(i);
        for (const std::string& key : person.keys()) exact_[key].insert(i);
        // GitHub Classroom's identifier is often the name, and its name a profile's.
        for (const std::string& name : {person.name, person.github.empty() ? "" : person.id}) {
            for (const std::string& spelling : spellings_of(name)) {
                spelled_[spelling].insert(i);
                for (const std::string& id : {letters_of(person.id), person.account}) {
                    if (id.empty()) continue;
                    joined_[spelling + id].insert(i);
                    joined_[id + spelling].insert(i);
                }
            }
        }
        groups_[letters_of(person.group)].insert(i);
        owners_[lower_case(person.github)].insert(i);
        owners_[join(words_of(person.group), "-")].insert(i);
    }
}

Directory::Places Directory::identified_by(const std::string& label) const {
    const Places exact = look_up(exact_, lower_case(label));
    return exact.empty() && named_by(label).empty() ? look_up(joined_, letters_of(label)) : exact;
}

Directory::Places Directory::named_by(const std::string& label) const {
    return look_up(spelled_, letters_of(label));
}

Directory::Places Directory::named_within(const std::string& label) const {
    static const Pattern numbered(
        R"(^(?:(?:\d{4}[-_.]?\d\d[-_.]?\d\d|\d{1,3})[-_. ]+)?(.+?)(?:[-_. ]+\d{4}[-_.]?\d\d?[-_.]?\d\d?)?$)");
    const auto match = numbered.find_in(label);
    return match ? named_by(match->at(1)) : Places();
}

Directory::Places Directory::in_group(const std::string& label) const {
    return look_up(groups_, letters_of(label));
}

std::map<std::string, Directory::Places> Directory::repository_owners(const std::string& label) const {
    std::map<std::string, Places> owners;
    for (std::size_t dash = 0; (dash = label.find('-', dash + 1)) != std::string::npos;) {
        const Places places = look_up(owners_, lower_case(label.substr(dash + 1)));
        if (!places.empty()) owners[label.substr(0, dash)] = places;
    }
    return owners;
}

bool Directory::knows(const std::string& label) const {
    return !identified_by(label).empty() || !named_by(label).empty() || !named_within(label).empty() ||
           !in_group(label).empty() || !repository_owners(label).empty();
}

}  // namespace warplab
