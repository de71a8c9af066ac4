#include "memory/memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstring>

#include "memory/address_map.hpp"
#include "report/settings.hpp"

namespace warplab::emulator {

using namespace address_map;

namespace {

constexpr std::size_t remembered_frees = 1024;

}  // namespace

bool provide_storage(Region& region, bool initialised) {
    region.storage = Zeroed<std::byte>(region.size, std::nothrow);
    region.data = region.storage.get();
    if (!region.storage) return false;
    if (settings().checks != Checks::bounds) region.contents = Contents(region.size);
    if (initialised) region.contents.define_bytes(0, region.size);
    // What a sample leaves unwritten stays zero, which is a harmless index.
    if (!initialised && !settings().samples)
        std::memset(region.data, settings().varied ? 0xFE : 0xFF, region.size);
    return true;
}

Region* Memory::allocate(std::size_t size, Space space, std::string name, bool initialised) {
    const bool full = slots_.size() == global_slots;
    if (size > largest_allocation || (full && free_slots_.empty())) return nullptr;
    auto region = std::make_unique<Region>();
    region->size = size;
    region->space = space;
    region->name = std::move(name);
    if (!provide_storage(*region, initialised)) return nullptr;

    std::size_t slot = slots_.size();
    if (full || free_slots_.size() > remembered_frees) {
        slot = free_slots_.front();
        free_slots_.pop_front();
    } else {
        slots_.emplace_back();
    }
    region->address = global_base + slot * global_slot + global_margin;
    in_use_ += size;
    return (slots_[slot] = std::move(region)).get();
}

Region& Memory::adopt(void* address, std::byte* data, std::size_t size) {
    auto region = std::make_unique<Region>();
    region->address = reinterpret_cast<std::uintptr_t>(address);
    region->size = size;
    region->data = data;
    region->on_host = true;
    return *(adopted_[reinterpret_cast<std::uintptr_t>(address)] = std::move(region));
}

void Memory::release(Region& region) {
    if (region.on_host) {
        adopted_.erase(std::uint64_t{region.address});
        return;
    }
    region.freed = true;
    region.data = nullptr;
    region.storage = {};
    region.contents = {};
    region.notes.clear();
    in_use_ -= region.size;
    free_slots_.push_back((region.address - global_base) / global_slot);
}

Region* Memory::find_on_host(std::uint64_t address) const {
    const auto after = adopted_.upper_bound(address);
    if (after == adopted_.begin()) return nullptr;
    Region* region = std::prev(after)->second.get();
    return region->holds(address, 1) ? region : nullptr;
}

Subject subject_of(const Region& region, std::int64_t offset, std::size_t width) {
    Subject subject{region.name, region.space == Space::local, region.allocated_after, region.size, offset,
                    width};
    subject.address = region.address;
    if (!region.allocated_at.empty()) subject.allocations.push_back(region.allocated_at);
    return subject;
}

bool is_mapped_on_host(std::uint64_t address) {
    const auto page = static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
    return msync(reinterpret_cast<void*>(address / page * page), 1, MS_ASYNC) == 0;
}

}  // namespace warplab::emulator
