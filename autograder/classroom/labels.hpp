// What the names that Canvas and Moodle give to files and folders say.
#pragma once

#include <cstdint>

#include "classroom/student.hpp"

namespace warplab {

struct Label {
    std::string name;
    std::string id;
    std::string rest;  ///< The student's own name for the file, or empty for a folder.
    Service service = Service::none;
    bool late = false;
    std::uint64_t upload = 0;
};

/// Every way to read a name as a service's. Canvas's "team_2_13_903_a.cu" has two: user 2, or user 13.
std::vector<Label> service_labels(const std::string& name, bool is_folder);

/// A folder's name, or an archive's without its ending.
std::string without_archive_ending(const std::string& name);

}  // namespace warplab
