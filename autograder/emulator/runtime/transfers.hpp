// Copies and fills by the host, with the checkers' records kept true.
#pragma once

#include "memory/region.hpp"
#include "streams/timeline.hpp"

namespace warplab::emulator {

class Device;

/// One side of a transfer. The caller has checked its bounds.
struct Side {
    Region* region = nullptr;  ///< Null for ordinary host memory.
    std::byte* data = nullptr;

    /// Into the region.
    [[nodiscard]] std::size_t offset() const { return static_cast<std::size_t>(data - region->data); }
};

/// Each is part of the timeline's current operation. They report `stream-order` and `uninitialised`.
void copy_bytes(const Side& to, const Side& from, std::size_t size, const Device& device);
void fill_bytes(const Side& to, std::byte value, std::size_t size, const Timeline& timeline);

/// Stops the program if a kernel has stored something in the region that depends on unwritten memory.
void require_defined(const Region& region, const Device& device);

}  // namespace warplab::emulator
