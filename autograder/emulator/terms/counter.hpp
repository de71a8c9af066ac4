// What the emulator counts.
#pragma once

#include "names.hpp"

namespace warplab {

/// docs/emulator.md gives the model of each.
enum class Counter {
    instructions,
    active_instructions,
    longest_thread,
    global_requests,
    shared_requests,
    local_requests,
    global_sectors,
    needed_sectors,
    bank_conflicts,
    global_atomics,
    atomics_on_one_address,
    launches,
    bytes_copied,
    bytes_not_overlapped,
};

constexpr auto counter_names = std::to_array<std::string_view>(
    {"instructions", "active_instructions", "longest_thread", "global_requests", "shared_requests",
     "local_requests", "global_sectors", "needed_sectors", "bank_conflicts", "global_atomics",
     "atomics_on_one_address", "launches", "bytes_copied", "bytes_not_overlapped"});
static_assert(counter_names.size() == static_cast<std::size_t>(Counter::bytes_not_overlapped) + 1);

constexpr std::string_view name_of(Counter counter) {
    return counter_names[static_cast<std::size_t>(counter)];
}

constexpr std::optional<Counter> counter_named(std::string_view name) {
    return term_named<Counter>(counter_names, name);
}

}  // namespace warplab
