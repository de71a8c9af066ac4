// Copies and fills by the host, with the checkers' records kept true.
#pragma once

#include "memory/region.hpp"
#include "streams/timeline.hpp"

namespace warplab::emulator {

class Program;

/// One side of a transfer. The caller has checked its bounds.
struct Side {
    Region* region = nullptr;  ///< Null for ordinary host memory.
    std::byte* data = nullptr;
};

/// Each is part of the timeline's current operation. They report `stream-order` and `uninitialised`.
void copy_bytes(const Side& to, const Side& from, std::size_t size, const Timeline& timeline,
                const Program& program);
void fill_bytes(const Side& to, std::byte value, std::size_t size, const Timeline& timeline);

/// Stops the program if a kernel has stored something in the region that depends on unwritten memory.
void require_defined(const Region& region, const Program& program);

}  // namespace warplab::emulator
