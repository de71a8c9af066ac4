// Faults that only a large size shows: the wide cases, and the launches at the contract's limits.
#pragma once

#include "check/novelty.hpp"
#include "check/trial.hpp"

namespace warplab {

inline EmulatorSettings wide_settings(const std::string& checks) {
    return {.budget = 30'000'000, .checks = checks, .varied = true};
}

/// The largest launches that were seen. Both are 0 if there were none.
struct Breadth {
    std::uint64_t blocks = 0;
    std::uint64_t threads = 0;

    void include(const Breadth& other) {
        blocks = std::max(blocks, other.blocks);
        threads = std::max(threads, other.threads);
    }
};

/// Throws a Rejection. A case that is too long for the emulator is left out, with a note. `checks` is as in
/// EmulatorSettings.
Breadth check_wide_cases(const Trial& trial, Novelty novelty, Notes& notes,
                         const std::string& checks = "all");

/// Throws a Rejection if a card would refuse a launch, or the size of an allocation overflows.
Breadth check_limits(const Trial& trial);

}  // namespace warplab
