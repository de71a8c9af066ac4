// Brings together each person, the files that are theirs, and the adjustments that name them.
#pragma once

#include "classroom/matching.hpp"
#include "classroom/senders.hpp"

namespace warplab {

struct Party {
    Enrolled person;        ///< For a sender without a match, only what its label says.
    bool enrolled = false;  ///< The roster or the gradebook has the person.
    std::vector<const Sender*> senders;
    std::string group;  ///< The name under which a group sent the work.
    std::vector<Adjustment> adjustments;
    ChosenFiles chosen;
};

struct Parties {
    std::vector<Party> all;
    std::vector<Remark> remarks;
    /// Why someone with no files may have sent some all the same, or empty. Students read it.
    std::string doubt;
};

/// The result points into `senders`. Throws an InputError, with the line, for an adjustment that fits nobody.
Parties find_parties(const std::vector<Sender>& senders, const Roster& roster,
                     const std::vector<Adjustment>& adjustments);

}  // namespace warplab
