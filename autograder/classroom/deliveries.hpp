// Everything that has arrived for a class, over all runs.
#pragma once

#include <cstdint>

#include "classroom/unpack.hpp"

namespace warplab {

struct SentFile {
    Arrival arrival;    ///< Once its sender is known, its path is the part that the student chose.
    int first_run = 0;  ///< The run that brought this content,
    int last_run = 0;   ///< and the last that brought it again.
    /// How many of its folders held everything else of that run too. Only those can be a wrapper of the
    /// class.
    std::size_t common_folders = 0;

    // The rest follows from the path.
    std::string origin;  ///< The whole path.
    std::string sender;
    std::uint64_t upload = 0;  ///< Canvas numbers its uploads, so a later one has a higher number.
    bool late = false;
};

/// A file replaces the one at its path. All others stay.
void add_delivery(std::vector<SentFile>& files, std::vector<Arrival> arrivals, int run);

}  // namespace warplab
