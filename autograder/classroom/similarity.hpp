// Which students' files are most alike. It changes no score.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "classroom/student.hpp"

namespace warplab {

/// Line numbers, from 1, by the name that their file has in Work::files.
using MatchingLines = std::map<std::string, std::set<int>>;

struct SimilarPair {
    std::size_t first = 0;  ///< An index into Class::students, and less than `second`.
    std::size_t second = 0;
    std::size_t exercise = 0;
    /// How much code the two have in common, beyond what they have with many others. The starter's code does
    /// not count, and the rest counts for less as more of the class has it. From 0, and below 1 even for
    /// equals.
    double share = 0;
    MatchingLines first_lines;
    MatchingLines second_lines;
};

/// At most 25 pairs, most alike first. A group is compared once, by its first member. Two students whom
/// closer pairs already link are left out, so that one much-copied file cannot fill the list.
std::vector<SimilarPair> similar_pairs(const Class& graded);

}  // namespace warplab
