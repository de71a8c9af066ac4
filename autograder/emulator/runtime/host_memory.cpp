#include "runtime/host_memory.hpp"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "observers/history.hpp"
#include "report/settings.hpp"

namespace warplab::emulator {
namespace {

constexpr std::size_t freed_to_remember = 64;
constexpr int open_access = PROT_READ | PROT_WRITE;

std::size_t page_size() {
    static const auto size = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    return size;
}

std::size_t page_floor(std::size_t offset) {
    return offset / page_size() * page_size();
}

std::size_t page_ceiling(std::size_t offset) {
    return page_floor(offset + page_size() - 1);
}

/// A closed page follows each allocation, so that an overrun cannot land in the next one.
std::size_t mapped_size(std::size_t size) {
    return page_ceiling(size) + page_size();
}

void* as_pointer(std::uint64_t address) {
    return reinterpret_cast<void*>(address);
}

void protect(const Region& region, std::size_t begin, std::size_t end, int access) {
    mprotect(as_pointer(region.address + begin), end - begin, access);
}

}  // namespace

Region* HostMemory::allocate(std::size_t size, HostKind kind) {
    const std::size_t length = mapped_size(size);
    rlimit file_size{};  // Passing this limit would end the program with a signal.
    if (getrlimit(RLIMIT_FSIZE, &file_size) != 0 || length > file_size.rlim_cur) return nullptr;
    const int file = memfd_create("warplab", MFD_CLOEXEC);
    if (file < 0) return nullptr;
    const bool sized = ftruncate(file, static_cast<off_t>(length)) == 0;
    void* view = sized ? mmap(nullptr, length, open_access, MAP_SHARED, file, 0) : MAP_FAILED;
    void* data = view != MAP_FAILED ? mmap(nullptr, length, open_access, MAP_SHARED | MAP_POPULATE, file, 0)
                                    : MAP_FAILED;
    close(file);
    if (data == MAP_FAILED) {
        if (view != MAP_FAILED) munmap(view, length);
        return nullptr;
    }
    Region& region = memory_.adopt(view, static_cast<std::byte*>(data), size);
    protect(region, page_ceiling(size), length, PROT_NONE);
    blocks_[region.address] = {&region, kind, {}};
    return &region;
}

bool HostMemory::enrol(void* address, std::size_t size) {
    const auto start = reinterpret_cast<std::uint64_t>(address);
    const auto after = blocks_.lower_bound(start + size);
    if (after != blocks_.begin()) {
        const Region& before = *std::prev(after)->second.region;
        if (before.address + before.size > start) return false;
    }
    blocks_[start] = {
        &memory_.adopt(address, static_cast<std::byte*>(address), size), HostKind::registered, {}};
    return true;
}

void HostMemory::release(Region& region) {
    if (kind_of(region) != HostKind::registered) {
        munmap(region.data, mapped_size(region.size));
        // The addresses stay taken for a while, so that a use after the free can be told from other crashes.
        void* const view = as_pointer(region.address);
        if (mmap(view, mapped_size(region.size), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) ==
            view) {
            freed_.push_back({region.address, region.size, host_frames()});
        }
        if (freed_.size() > freed_to_remember) {
            munmap(as_pointer(freed_.front().address), mapped_size(freed_.front().size));
            freed_.pop_front();
        }
    }
    blocks_.erase(region.address);
    memory_.release(region);
}

void HostMemory::release_all() {
    while (!blocks_.empty()) release(*blocks_.begin()->second.region);
}

std::optional<HostKind> HostMemory::kind_of(const Region& region) const {
    const auto found = blocks_.find(region.address);
    return found == blocks_.end() ? std::nullopt : std::optional(found->second.kind);
}

const FreedHostMemory* HostMemory::find_freed(std::uint64_t address) const {
    const auto found = std::find_if(freed_.begin(), freed_.end(), [&](const FreedHostMemory& freed) {
        return address - freed.address < freed.size;
    });
    return found == freed_.end() ? nullptr : &*found;
}

void HostMemory::guard(const Region& region, std::size_t offset, std::size_t size, Use use) {
    const auto found = blocks_.find(region.address);
    if (found == blocks_.end() || found->second.kind == HostKind::registered) return;
    if (settings().checks != Checks::all) return;
    const std::size_t end = offset + size;
    const Hold hold{page_ceiling(offset), end >= region.size ? page_ceiling(region.size) : page_floor(end),
                    timeline_.current().start, use};
    if (hold.begin >= hold.end) return;

    Block& block = found->second;
    // A full queue retires operations without any call that waits.
    if (!block.holds.empty() && block.holds.size() % (2 * queue_depth) == 0) settle(block);
    block.holds.push_back(hold);
    protect(region, hold.begin, hold.end, use == Use::upload ? PROT_READ : PROT_NONE);
    if (use != Use::upload) return;
    // What is still being written stays closed to reads too.
    const Hold* last = nullptr;
    for (const Hold& other : block.holds) {
        if (other.use == Use::upload || other.begin >= hold.end || hold.begin >= other.end) continue;
        // A loop repeats one range many times, and each system call costs.
        if (last != nullptr && last->begin == other.begin && last->end == other.end) continue;
        protect(region, other.begin, other.end, PROT_NONE);
        last = &other;
    }
}

void HostMemory::guard_kernel_writes() {
    for (auto& [address, block] : blocks_) {
        const Extent written = std::exchange(block.region->noted<ArrayHistory>().kernel_writes, {});
        if (!written.empty())
            guard(*block.region, written.begin, written.end - written.begin, Use::kernel_write);
    }
}

void HostMemory::settle() {
    for (auto& [address, block] : blocks_) settle(block);
}

void HostMemory::settle(Block& block) {
    const auto is_over = [&](const Hold& hold) { return timeline_.unwaited_at(hold.start) == nullptr; };
    if (std::erase_if(block.holds, is_over) == 0) return;
    const Region& region = *block.region;
    protect(region, 0, page_ceiling(region.size), open_access);
    for (const Hold& hold : block.holds) {
        if (hold.use == Use::upload) protect(region, hold.begin, hold.end, PROT_READ);
    }
    for (const Hold& hold : block.holds) {
        if (hold.use != Use::upload) protect(region, hold.begin, hold.end, PROT_NONE);
    }
}

bool HostMemory::covers(std::uint64_t address) const {
    const auto after = blocks_.upper_bound(address);
    if (after == blocks_.begin()) return false;
    const auto& [start, block] = *std::prev(after);
    return block.kind != HostKind::registered && address - start < page_ceiling(block.region->size);
}

std::optional<Conflict> HostMemory::judge(std::uint64_t address) {
    const Block& block = std::prev(blocks_.upper_bound(address))->second;
    const Region& region = *block.region;
    const std::size_t offset = address - region.address;
    const Operation* upload = nullptr;
    bool closed_to_reads = false;
    for (const Hold& hold : block.holds) {
        if (offset < hold.begin || offset >= std::min(hold.end, region.size)) continue;
        closed_to_reads = closed_to_reads || hold.use != Use::upload;
        const Operation* operation = hold.use == Use::kernel_write ? kernel_that_wrote(region, offset)
                                                                   : timeline_.unwaited_at(hold.start);
        if (operation == nullptr) continue;
        if (hold.use != Use::upload) return Conflict{&region, *operation, hold.use};
        upload = operation;
    }
    // The signal does not say whether the host read or wrote. On a page that only uploads hold, it wrote.
    if (upload != nullptr && !closed_to_reads) return Conflict{&region, *upload, Use::upload};
    protect(region, page_floor(offset), page_floor(offset) + page_size(), open_access);
    return std::nullopt;
}

/// A kernel's hold spans all that it wrote, gaps included, and the host may use the gaps.
const Operation* HostMemory::kernel_that_wrote(const Region& region, std::size_t offset) {
    const Stamp write = region.noted<ArrayHistory>().look_at(offset / word_size).write;
    if (((write.bytes >> (offset % word_size)) & 1U) == 0) return nullptr;
    const Operation* operation = timeline_.unwaited_at(write.time);
    if (operation == nullptr || write.kind != AccessKind::signal) return operation;
    // The host polls a volatile flag, which is a way to wait.
    timeline_.host_waits_for_all();
    return nullptr;
}

}  // namespace warplab::emulator
