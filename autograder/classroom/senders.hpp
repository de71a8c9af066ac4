// Tells from its path who sent a file: by a folder for each student, or by the names that Canvas and Moodle
// give.
#pragma once

#include "classroom/deliveries.hpp"
#include "classroom/roster.hpp"

namespace warplab {

struct Sender {
    std::string name;
    std::string id;
    Service service = Service::none;
    bool stray = false;  ///< It stands for one file that lies in nobody's folder.
    std::vector<SentFile> files;
};

/// Files under different names never have one sender.
std::vector<Sender> find_senders(std::vector<SentFile> files, const Roster& roster, const Course& course);

}  // namespace warplab
