#include "worker/program/ledger.hpp"

#include <algorithm>
#include <mutex>
#include <vector>

#include "worker/program/faults.hpp"

namespace warplab::worker {
namespace {

struct Allocation {
    std::uintptr_t address;
    std::size_t size;
    Place place;
    Owner owner;
    protocol::Frames frames;
};

std::recursive_mutex lock;
std::size_t peak = 0;

/// Oldest first. It is made on first use and never destroyed: the student's global objects may allocate and
/// free.
std::vector<Allocation>& ledger() {
    static auto* allocations = new std::vector<Allocation>;
    return *allocations;
}

}  // namespace

void record_allocation(const void* address, std::size_t size, Place place, Owner owner) {
    const std::lock_guard guard(lock);
    ledger().push_back({reinterpret_cast<std::uintptr_t>(address), size, place, owner, current_frames()});
    peak = std::max(peak, live_bytes());
}

void record_release(const void* address) {
    const std::lock_guard guard(lock);
    const auto is_released = [&](const Allocation& allocation) {
        return allocation.address == reinterpret_cast<std::uintptr_t>(address);
    };
    ledger().erase(std::remove_if(ledger().begin(), ledger().end(), is_released), ledger().end());
}

std::size_t live_bytes() {
    const std::lock_guard guard(lock);
    std::size_t bytes = 0;
    for (const Allocation& allocation : ledger())
        bytes += allocation.owner == Owner::student ? allocation.size : 0;
    return bytes;
}

std::size_t peak_bytes() {
    const std::lock_guard guard(lock);
    return peak;
}

protocol::Frames newest_allocation() {
    const std::lock_guard guard(lock);
    const auto newest = std::find_if(ledger().rbegin(), ledger().rend(), [](const Allocation& allocation) {
        return allocation.owner == Owner::student;
    });
    return newest != ledger().rend() ? newest->frames : protocol::Frames{};
}

bool is_device_address(const void* address) {
    const std::lock_guard guard(lock);
    return std::any_of(ledger().begin(), ledger().end(), [&](const Allocation& allocation) {
        return allocation.place == Place::device &&
               reinterpret_cast<std::uintptr_t>(address) - allocation.address < allocation.size;
    });
}

}  // namespace warplab::worker
