// Everything that has arrived for a class, over all runs.
#pragma once

#include <cstdint>
#include <set>

#include "classroom/unpack.hpp"

namespace warplab {

struct SentFile {
    Arrival arrival;    ///< Once its sender is known, its path is the part that the student chose.
    int first_run = 0;  ///< The run that brought this content,
    int last_run = 0;   ///< and the last that brought it again.
    /// How many of its folders held everything else of that run too. Only those can be a wrapper of the
    /// class.
    std::size_t common_folders = 0;

    std::string download;            ///< The zip or folder that brought it last.
    std::set<std::string> outdated;  ///< Fingerprints of other downloads with the versions that it replaced.

    // The rest follows from the path.
    std::string origin;  ///< The whole path.
    std::string sender;
    std::uint64_t upload = 0;  ///< Canvas numbers its uploads, so a later one has a higher number.
    bool late = false;
};

/// A file replaces the one at its path, and all others stay. A download that is graded again does not undo
/// what another has replaced since.
void add_delivery(std::vector<SentFile>& files, std::vector<Arrival> arrivals, int run,
                  const std::string& download = "");

}  // namespace warplab
