// For tests that run whole CUDA programs on the emulator.
#pragma once

#include <fmt/format.h>

#include <functional>

#include "check/backend.hpp"
#include "emulation/standalone.hpp"
#include "only.hpp"
#include "report/report.hpp"
#include "system/parallel.hpp"
#include "system/pattern.hpp"

namespace warplab {

/// Calls `test(program)` for each .cu file of a folder below autograder/tests whose path matches
/// WARPLAB_ONLY, with all cores. Each returns what went wrong. This returns it all, or nothing if there is no
/// clang.
template <class Test>
std::optional<std::string> failures_in(const fs::path& folder, const Test& test) {
    require_a_chosen_file(cuda_files_in(*folder.begin()));
    if (!find_clang()) {
        fmt::print("Skipped: this test needs clang.\n");
        return std::nullopt;
    }
    const Backend backend = emulator_backend();
    std::vector<fs::path> files = cuda_files_in(folder);
    std::erase_if(files, std::not_fn(is_chosen));
    std::vector<std::string> failures(files.size());
    in_parallel(files.size(), backend.jobs, [&](std::size_t i) {
        try {
            failures[i] = test(build_standalone(backend.toolchain, files[i]));
        } catch (const Rejection& rejection) {
            failures[i] = format_finding(rejection.findings.front());
        }
    });
    std::string all;
    for (std::size_t i = 0; i < files.size(); ++i)
        all += failures[i].empty() ? "" : files[i].filename().string() + "\n" + failures[i];
    return all;
}

inline std::string describe(const Execution& execution) {
    const auto& errors =
        execution.record.errors.empty() ? execution.record.warnings : execution.record.errors;
    return errors.empty() ? fmt::format("  status {}\n", execution.outcome.code)
                          : errors.front().kind_name() + format_finding(errors.front());
}

}  // namespace warplab
