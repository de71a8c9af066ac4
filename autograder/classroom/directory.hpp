// Looks people up in a roster.
#pragma once

#include <set>

#include "classroom/roster.hpp"

namespace warplab {

class Directory {
public:
    using Places = std::set<std::size_t>;  ///< In the roster.

    explicit Directory(const Roster& roster);

    /// Those whose id, login or name is exactly this, or whose name and id it joins, as in "Doe__Jane-17".
    [[nodiscard]] Places identified_by(const std::string& label) const;

    /// Those whose name it is, in any spelling.
    [[nodiscard]] Places named_by(const std::string& label) const;

    /// The same for a label with a place or a date added: "01-doe" or "doe_2026_12_01".
    [[nodiscard]] Places named_within(const std::string& label) const;

    [[nodiscard]] Places in_group(const std::string& label) const;

    /// GitHub Classroom names a repository ASSIGNMENT-USER or ASSIGNMENT-GROUP, and each may hold dashes.
    /// This gives the owners for each assignment that the label could begin with.
    [[nodiscard]] std::map<std::string, Places> repository_owners(const std::string& label) const;

    /// Whether any of the above finds someone.
    [[nodiscard]] bool knows(const std::string& label) const;

private:
    using Index = std::map<std::string, Places>;
    Index exact_;
    Index joined_;
    Index spelled_;
    Index groups_;
    Index owners_;
};

}  // namespace warplab
