#include "runtime/pointers.hpp"

#include <fmt/format.h>

#include <string>

#include "runtime/registration.hpp"

namespace warplab::emulator {
namespace {

constexpr const char* direction_advice =
    "A copy takes the destination first and the source second, and its kind must match: "
    "cudaMemcpyHostToDevice goes from a host array to memory from cudaMalloc.";

Place calling(const char* call) {
    return host_place(fmt::format("{} is called", call));
}

/// Where the memory at this address was freed, or null.
const Frames* freed_at(const Runtime& runtime, const Region* region, std::uint64_t address) {
    if (region != nullptr) return region->freed ? &region->freed_at : nullptr;
    const FreedHostMemory* freed = runtime.host_memory.find_freed(address);
    return freed != nullptr ? &freed->freed_at : nullptr;
}

bool holds_a_device_pointer(const void* pointer) {
    const auto address = reinterpret_cast<std::uint64_t>(pointer);
    return address % sizeof(void*) == 0 && is_mapped_on_host(address) &&
           Memory::is_device_address(*static_cast<const std::uint64_t*>(pointer));
}

[[noreturn]] void stop_not_on_device(const Runtime& runtime, const void* pointer, const Purpose& purpose) {
    const char* found = "points to ordinary host memory, or was never set";
    std::string advice = "Pass a pointer that cudaMalloc has set.";
    if (pointer == nullptr) {
        found = "is null";
        advice = "Allocate it with cudaMalloc first, and check that the call succeeds.";
    } else if (registered_variable(runtime.device, pointer) != nullptr) {
        found = "is a __device__ or __constant__ variable, whose address host code cannot take";
        advice =
            "Use cudaMemcpyToSymbol and cudaMemcpyFromSymbol, or get the address from cudaGetSymbolAddress.";
    } else if (holds_a_device_pointer(pointer)) {
        found = "is the address of a pointer to the device";
        advice = "Pass the pointer itself, without &.";
    } else if (std::string_view(purpose.call).starts_with("cudaMemcpy")) {
        advice = direction_advice;
    }
    stop({FindingKind::host_pointer,
          "A host pointer where device memory is needed",
          {calling(purpose.call)},
          fmt::format("The {} of {} must be on the device, but it {}.", purpose.role, purpose.call, found),
          advice});
}

[[noreturn]] void stop_out_of_bounds(const Region* region, std::uint64_t address, std::size_t size,
                                     const Purpose& purpose) {
    Fault fault{FindingKind::out_of_bounds,
                fmt::format("{} goes outside its {}", purpose.call, purpose.role),
                {calling(purpose.call)},
                fmt::format("It covers {} bytes, starting outside every allocation.", size)};
    if (region == nullptr) stop(fault);
    const auto offset = static_cast<std::int64_t>(address - region->address);
    fault.subject = subject_of(*region);
    fault.detail = fmt::format("It covers {} bytes, starting at byte {} of {{array}}.", size, offset);
    if (offset != 0) {
        fault.advice =
            "The offset and the size together must fit. What is added to a pointer counts elements, but "
            "the size counts bytes.";
    } else if (size == region->size * sizeof(float) || size == region->size * sizeof(double)) {
        fault.advice = fmt::format(
            "That is {} times the array's size. Both sizes count bytes, so each needs the "
            "elements' sizeof exactly once.",
            size / region->size);
    } else {
        fault.advice = "Compute this size and the array's from the same count.";
    }
    if (!region->allocated_at.empty())
        fault.places.push_back({.action = "allocated here", .frames = region->allocated_at});
    stop(fault);
}

}  // namespace

Side resolve(Runtime& runtime, const void* pointer, std::size_t size, const Purpose& purpose) {
    const auto address = reinterpret_cast<std::uint64_t>(pointer);
    Region* region = runtime.device.memory.find(address);
    if (const Frames* frames = freed_at(runtime, region, address)) {
        stop({FindingKind::out_of_bounds,
              "Memory used after it was freed",
              {calling(purpose.call), {.action = "it was freed", .frames = *frames}},
              fmt::format("The {} of {} is gone.", purpose.role, purpose.call),
              "Free memory only after its last use."});
    }
    const bool on_device = Memory::is_device_address(address);
    if (on_device && purpose.expect == Expect::host) {
        stop({FindingKind::host_pointer,
              "A device pointer where host memory is needed",
              {calling(purpose.call)},
              fmt::format("The {} of {} must be on the host, but it points to device memory.", purpose.role,
                          purpose.call),
              direction_advice});
    }
    if (region != nullptr && region->holds(address, size))
        return {region, region->data + (address - region->address)};
    // Registered memory may be only a part of the program's array.
    if (on_device || (region != nullptr && runtime.host_memory.kind_of(*region) != HostKind::registered)) {
        stop_out_of_bounds(region, address, size, purpose);
    }
    if (purpose.expect == Expect::device) stop_not_on_device(runtime, pointer, purpose);
    if (pointer == nullptr) {
        stop({FindingKind::host_pointer,
              "A null pointer in a copy",
              {calling(purpose.call)},
              fmt::format("The {} of {} is null.", purpose.role, purpose.call),
              "Allocate the array before the copy."});
    }
    return {nullptr, static_cast<std::byte*>(const_cast<void*>(pointer))};
}

Region& resolve_for_free(Runtime& runtime, const void* pointer, const char* call, Expect expect) {
    const auto address = reinterpret_cast<std::uint64_t>(pointer);
    Region* region = runtime.device.memory.find(address);
    if (const Frames* frames = freed_at(runtime, region, address)) {
        stop({FindingKind::out_of_bounds,
              "Memory freed twice",
              {calling(call), {.action = "it was first freed", .frames = *frames}},
              fmt::format("{} is given memory that is gone already.", call),
              "Free each allocation once."});
    }
    const auto is = [&](HostKind kind) {
        return region != nullptr && runtime.host_memory.kind_of(*region) == kind;
    };
    const bool for_cuda_free = runtime.allocations.contains(region) || is(HostKind::managed);
    if (expect == Expect::device ? !for_cuda_free : !is(HostKind::pinned)) {
        const char* origin = "no CUDA function allocated";
        const char* advice = "Match malloc with free, and new with delete. Any other memory needs no call.";
        if (for_cuda_free) {
            origin = "came from cudaMalloc or cudaMallocManaged";
            advice = "Free it with cudaFree.";
        } else if (is(HostKind::pinned)) {
            origin = "came from cudaMallocHost or cudaHostAlloc";
            advice = "Free it with cudaFreeHost.";
        }
        stop({FindingKind::host_pointer,
              "Memory freed with the wrong function",
              {calling(call)},
              fmt::format("{} is given memory that {}.", call, origin),
              advice});
    }
    if (address != region->address) {
        stop({FindingKind::out_of_bounds,
              "The pointer to free is not the start of an allocation",
              {calling(call)},
              fmt::format("It points to byte {} of {{array}}.",
                          static_cast<std::int64_t>(address - region->address)),
              "Free the very pointer that the allocation returned.",
              subject_of(*region)});
    }
    return *region;
}

Region* live_region(Runtime& runtime, const void* pointer) {
    const auto address = reinterpret_cast<std::uint64_t>(pointer);
    Region* region = runtime.device.memory.find(address);
    return region != nullptr && region->holds(address, 0) ? region : nullptr;
}

}  // namespace warplab::emulator
