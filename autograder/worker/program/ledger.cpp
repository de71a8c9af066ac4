#include "worker/program/ledger.hpp"

#include <algorithm>
#include <functional>
#include <mutex>
#include <vector>

#include "worker/program/faults.hpp"

// The linker puts these around the program's static variables.
extern "C" char etext, end;

namespace warplab::worker {
namespace {

struct Allocation {
    std::uintptr_t address;
    std::size_t size;
    Place place;
    Owner owner;
    protocol::Frames frames;
    bool lost = false;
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

void record_overwriting(void* const* pointer) {
    // Any other pointer may hold a stale copy of an address that is kept elsewhere.
    const std::less<const void*> before;
    if (before(pointer, &etext) || before(&end, pointer)) return;
    const std::lock_guard guard(lock);
    for (Allocation& allocation : ledger())
        allocation.lost = allocation.lost || allocation.address == reinterpret_cast<std::uintptr_t>(*pointer);
}

std::size_t lost_bytes() {
    const std::lock_guard guard(lock);
    std::size_t bytes = 0;
    for (const Allocation& allocation : ledger())
        bytes += allocation.lost && allocation.owner == Owner::student ? allocation.size : 0;
    return bytes;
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

protocol::Frames likeliest_leak() {
    const std::lock_guard guard(lock);
    const Allocation* likeliest = nullptr;
    for (const Allocation& allocation : ledger()) {
        if (allocation.owner == Owner::student &&
            (likeliest == nullptr || allocation.lost >= likeliest->lost))
            likeliest = &allocation;
    }
    return likeliest != nullptr ? likeliest->frames : protocol::Frames{};
}

bool is_device_address(const void* address) {
    const std::lock_guard guard(lock);
    return std::any_of(ledger().begin(), ledger().end(), [&](const Allocation& allocation) {
        return allocation.place == Place::device &&
               reinterpret_cast<std::uintptr_t>(address) - allocation.address < allocation.size;
    });
}

}  // namespace warplab::worker
