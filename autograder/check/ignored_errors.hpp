// Finds calls of the CUDA runtime whose failure nothing would notice.
#pragma once

#include <string>
#include <vector>

namespace warplab {

struct IgnoredCall {
    std::string name;
    int line = 0;
};

/// The calls in the first source that are whole statements. One is left out if the runtime's last error may
/// be read after it: further down, or by a macro or function that is used there. So is any release, since a
/// destructor can do nothing about its failure.
std::vector<IgnoredCall> ignored_errors(const std::vector<std::string>& sources);

}  // namespace warplab
