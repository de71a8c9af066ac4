// The kinds of thing that can be wrong with a submission.
#pragma once

#include "names.hpp"

namespace warplab {

/// docs/grading.md gives the verdict that each brings.
enum class FindingKind {
    speed,
    unwritten,
    not_a_number,
    mismatch,
    changed_input,
    stale_answer,
    cpu_answer,
    requirement,
    library,
    out_of_bounds,
    misaligned,
    host_pointer,
    race,
    barrier,
    uninitialised,
    stream_order,
    launch,
    leak,
    cuda_error,
    crash,
    exit,
    output_limit,
    memory_limit,
    process_limit,
    disk_limit,
    compile,
    timeout,
    missing,
    unsupported,
    machine,
    unclear,
};

constexpr auto kind_names = std::to_array<std::string_view>(
    {"speed",      "unwritten",   "not-a-number",  "mismatch",      "changed-input", "stale-answer",
     "cpu-answer", "requirement", "library",       "out-of-bounds", "misaligned",    "host-pointer",
     "race",       "barrier",     "uninitialised", "stream-order",  "launch",        "leak",
     "cuda-error", "crash",       "exit",          "output-limit",  "memory-limit",  "process-limit",
     "disk-limit", "compile",     "timeout",       "missing",       "unsupported",   "machine",
     "unclear"});
static_assert(kind_names.size() == static_cast<std::size_t>(FindingKind::unclear) + 1);

constexpr std::string_view name_of(FindingKind kind) {
    return kind_names[static_cast<std::size_t>(kind)];
}

constexpr std::optional<FindingKind> kind_named(std::string_view name) {
    return term_named<FindingKind>(kind_names, name);
}

}  // namespace warplab
