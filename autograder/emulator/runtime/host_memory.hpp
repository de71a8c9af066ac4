// Host memory that kernels can reach, and the guard on it. The program and the emulator each have a mapping
// of their own. The program's is closed wherever an operation that the host has not waited for would be at
// work.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "memory/memory.hpp"
#include "streams/timeline.hpp"

namespace warplab::emulator {

enum class HostKind { pinned, managed, registered };

/// What an operation does to host memory.
enum class Use { upload, download, kernel_write };

/// An operation that the host ran into.
struct Conflict {
    const Region* region = nullptr;
    Operation operation;
    Use use = Use::upload;
};

struct FreedHostMemory {
    std::uint64_t address = 0;
    std::size_t size = 0;
    Frames freed_at;
};

class HostMemory {
public:
    HostMemory(Memory& memory, Timeline& timeline) : memory_(memory), timeline_(timeline) {}

    /// Null if there is no room.
    Region* allocate(std::size_t size, HostKind kind);

    /// For memory that the program already has, which cannot be mapped twice and so is never guarded.
    /// False if part of it is known already.
    bool enrol(void* address, std::size_t size);

    void release(Region& region);
    void release_all();

    /// Nothing for a region on the device.
    [[nodiscard]] std::optional<HostKind> kind_of(const Region& region) const;

    /// One of the last few allocations that were freed, if the address lay in it. Else null.
    [[nodiscard]] const FreedHostMemory* find_freed(std::uint64_t address) const;

    /// Closes the pages that lie wholly in this range, until the host waits for the current operation.
    void guard(const Region& region, std::size_t offset, std::size_t size, Use use);
    void guard_kernel_writes();

    /// Opens the pages of the operations that the host has waited for.
    void settle();

    /// Whether a fault at this address can be the guard's doing.
    [[nodiscard]] bool covers(std::uint64_t address) const;

    /// Judges such a fault. If the access does no harm, this opens the page so that it can be tried again.
    std::optional<Conflict> judge(std::uint64_t address);

private:
    struct Hold {
        std::size_t begin = 0;
        std::size_t end = 0;
        Time start = 0;
        Use use = Use::upload;
    };

    struct Block {
        Region* region = nullptr;
        HostKind kind = HostKind::pinned;
        std::vector<Hold> holds;
    };

    void settle(Block& block);
    const Operation* kernel_that_wrote(const Region& region, std::size_t offset);

    Memory& memory_;
    Timeline& timeline_;
    std::map<std::uint64_t, Block> blocks_;
    std::deque<FreedHostMemory> freed_;
};

}  // namespace warplab::emulator
