// Results as people and programs read them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "result/result.hpp"

namespace warplab {

/// What a run of checks has in common.
struct Circumstances {
    std::string backend;
    std::string device;
    std::uint64_t seed = 0;
    bool colour = false;
    std::string file_flags;  ///< What another command needs to take the same files: " --file my.cu".
};

/// What happened, where, and what to try. It is safe to print to a terminal.
std::string format_result(const Result& result, const Circumstances& circumstances);

/// The same without the heading and the next steps.
std::string format_feedback(const Result& result, bool colour = false);

std::string format_finding(const Finding& finding, bool colour = false);

/// The counters beside the source, and advice for the worst line.
std::string format_profile(const Profile& profile);

/// "3 of 4 passed, 360 of 400 points."
std::string format_summary(const std::vector<Result>& results);

/// The document that `check --json` prints: format 1.
std::string format_json(const std::vector<Result>& results, const Circumstances& circumstances);

}  // namespace warplab
