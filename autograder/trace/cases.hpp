// Which case of an exercise to trace, and how to run it as a check with the same seed would.
#pragma once

#include "check/trial.hpp"
#include "trace/run.hpp"

namespace warplab {

struct TracedCase {
    std::size_t number = 0;  ///< For --case. 0 if it has none.
    EmulatorSettings settings;
    /// The last is traced. Those before it set the worker up as the check did.
    std::vector<Call> calls;
};

/// The smallest that fails, or else a small one that passes.
TracedCase find_case(const Trial& trial);

/// The small cases count from 1, and the wide ones follow. Throws an InputError that lists them.
TracedCase numbered_case(const Trial& trial, std::size_t number);

TracedRun run_case(const Trial& trial, const TracedCase& chosen, TraceWay way);

}  // namespace warplab
