// The whole check: file, compile, worker, judge, result.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "check/backend.hpp"
#include "result/result.hpp"

namespace warplab {

struct Submission {
    Exercise exercise;
    fs::path file;
    fs::path shown;  ///< What the result calls the file, if not its own path.
    fs::path tree;   ///< The folder that holds the file and all that it includes, if not its own.
};

/// One result for each submission, in order. No fault in one of them, or of the machine, stops the others.
/// `on_result` sees each as soon as it is final.
std::vector<Result> grade(const std::vector<Submission>& submissions, const Backend& backend,
                          std::uint64_t seed, const std::function<void(const Result&)>& on_result = {});

}  // namespace warplab
