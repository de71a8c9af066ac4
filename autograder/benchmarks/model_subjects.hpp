// The programs on which the cost model is judged, and a card's times for them.
#pragma once

#include <map>

#include "check/grade.hpp"

namespace warplab::bench {

/// Milliseconds, by a kernel's "JOB/VERSION" or an answer's "EXERCISE/FLAW".
using Times = std::map<std::string, double>;

struct Answer {
    std::string name;  ///< "3.2/solution", "3.2/bank-conflicts"
    Submission submission;
};

fs::path model_folder();

/// The solutions, and the answers of flaws.yaml, which are written to `folder`. Those whose names match.
std::vector<Answer> model_answers(const Course& course, const fs::path& folder, const std::string& pattern);

/// Runs the programs in kernels/ whose names match: on a card, or with `card` on the emulator.
Times time_kernels(const Backend& backend, const std::optional<NamedCard>& card, const std::string& pattern);

/// Times each answer on a card as `check` does, but judges nothing.
Times time_answers(const Backend& backend, const std::vector<Answer>& answers);

Times read_times(std::string_view text);
std::string format_times(const Times& times);

}  // namespace warplab::bench
