#include "memory/zeroed.hpp"

#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <fstream>

#include "report/fault.hpp"
#include "report/settings.hpp"

namespace warplab::emulator {
namespace {

constexpr std::size_t large_mapping = std::size_t{4} << 20U;
constexpr std::size_t check_interval = std::size_t{16} << 20U;
constexpr std::size_t unlimited = ~std::size_t{0} >> 1U;

std::atomic<std::size_t> claimed = 0;

std::size_t kibibytes_after(const char* file, std::string_view label, std::size_t otherwise) {
    std::ifstream stream(file);
    for (std::string word; stream >> word && word != label;) {
    }
    std::size_t value = 0;
    return stream >> value ? value << 10U : otherwise;
}

[[noreturn]] void stop_for_memory(std::size_t needed, std::size_t limit) {
    const auto megabytes = [](std::size_t bytes) { return (bytes >> 20U) + 1; };
    stop({FindingKind::machine,
          "This run needs more memory than the machine has free",
          {host_place("it would pass the limit here")},
          fmt::format("It needs at least {} MiB, and may use {} MiB.", megabytes(needed),
                      megabytes(limit - 1)),
          settings().checks == Checks::bounds
              ? "Use smaller arrays."
              : "Use smaller arrays, or `exec --checks bounds`, which keeps no record beside them."});
}

}  // namespace

void* allocate_zeroed(std::size_t bytes, bool may_fail) {
    const std::size_t before = claimed.fetch_add(bytes);
    if ((before + bytes) / check_interval != before / check_interval) {
        const std::size_t resident = kibibytes_after("/proc/self/status", "VmRSS:", 0);
        rlimit address_space{};
        getrlimit(RLIMIT_AS, &address_space);
        std::size_t container = 0;
        std::ifstream("/sys/fs/cgroup/memory.max") >> container;
        std::size_t limit = resident + kibibytes_after("/proc/meminfo", "MemAvailable:", unlimited);
        for (const std::size_t other : {container, settings().memory, std::size_t{address_space.rlim_cur}}) {
            if (other > 0) limit = std::min(limit, other);
        }
        if (const std::size_t needed = std::max(resident, before) + bytes; needed > limit)
            stop_for_memory(needed, limit);
    }
    void* memory = bytes < large_mapping
                       ? std::calloc(bytes, 1)
                       : mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == nullptr || memory == MAP_FAILED) {
        if (!may_fail) stop_for_memory(before + bytes, before);
        claimed -= bytes;
        return nullptr;
    }
    if (bytes >= large_mapping)
        madvise(memory, bytes, MADV_HUGEPAGE);  // Else page faults outweigh a simple kernel.
    return memory;
}

void ReleaseZeroed::operator()(void* memory) const {
    claimed -= bytes;
    if (bytes < large_mapping) {
        std::free(memory);
    } else {
        munmap(memory, bytes);
    }
}

}  // namespace warplab::emulator
