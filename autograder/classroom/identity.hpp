// Decides whose work each sender's files are. A match is certain, or there is none.
#pragma once

#include "classroom/directory.hpp"
#include "classroom/senders.hpp"

namespace warplab {

struct Claim {
    Directory::Places people;  ///< Empty if there is no certain match.
    std::string remark;        ///< Why there is none, or what is unusual about it.
    bool group = false;        ///< The work is a group's, perhaps of more than `people`.
    /// With no match: the work may be that of someone on the roster, and not a stranger's.
    bool may_be_anyones = false;
    bool by_name_alone = false;
};

/// One claim for each sender. The roster is not empty.
std::vector<Claim> identify(const std::vector<Sender>& senders, const Roster& roster);

}  // namespace warplab
