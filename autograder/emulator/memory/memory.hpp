// The device's address space. Its addresses are unmapped in the host program, and far apart, so a stray
// pointer on either side is caught and can be traced to its array.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include "memory/address_map.hpp"
#include "memory/region.hpp"

namespace warplab::emulator {

constexpr std::size_t largest_allocation = std::size_t{2} << 30U;

/// Gives a region its own storage, filled with garbage unless it is `initialised`.
/// False if the host has no room.
bool provide_storage(Region& region, bool initialised);

/// An instruction's read of bytes that nothing had stored, as things stood then.
struct UnsetRead {
    std::uint64_t address = 0;  ///< Of the array.
    Space space = Space::global;
    Subject array;
    Writers writers;
    bool threads_had_returned = false;
};

class Memory {
public:
    /// Null if there is no room. An initialised region holds zeros; any other holds NaNs that count as
    /// unwritten.
    Region* allocate(std::size_t size, Space space, std::string name, bool initialised);

    /// Makes pinned or managed host memory at `address` reachable. The emulator itself goes through `data`.
    Region& adopt(void* address, std::byte* data, std::size_t size);

    /// A device region stays known as freed. An adopted one is forgotten.
    void release(Region& region);

    /// The region that an address lies in or, for a device address, nearest to. It may be freed. Null if
    /// none.
    [[nodiscard]] Region* find(std::uint64_t address) const {
        if (!is_device_address(address)) return find_on_host(address);
        const std::size_t slot = (address - address_map::global_base) / address_map::global_slot;
        return slot < slots_.size() ? slots_[slot].get() : nullptr;
    }

    /// Whether this is in the range that `allocate` uses. It is safe in a signal handler.
    static bool is_device_address(std::uint64_t address) {
        return address - address_map::global_base < address_map::global_slots * address_map::global_slot;
    }

    [[nodiscard]] std::size_t bytes_in_use() const { return in_use_; }

    /// From the last launch in which each instruction made one. They outlive their arrays.
    std::map<InstructionId, UnsetRead> unset_reads;

    std::set<std::uint64_t> heap;  ///< What kernels have allocated, by address.
    std::size_t heap_used = 0;
    std::size_t heap_limit = std::size_t{8} << 20U;

private:
    [[nodiscard, gnu::noinline]] Region* find_on_host(std::uint64_t address) const;

    std::vector<std::unique_ptr<Region>> slots_;
    std::deque<std::size_t> free_slots_;
    std::map<std::uint64_t, std::unique_ptr<Region>> adopted_;
    std::size_t in_use_ = 0;
};

Subject subject_of(const Region& region, std::int64_t offset = 0, std::size_t width = 1);

bool is_mapped_on_host(std::uint64_t address);

}  // namespace warplab::emulator
