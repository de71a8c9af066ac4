// Allocates and frees device, pinned and managed memory.
#include <algorithm>

#include "observers/stream_order.hpp"
#include "runtime/pointers.hpp"
#include "runtime/runtime.hpp"

namespace warplab::emulator {
namespace {

/// A return address tells only the line, so the calls before it must tell which of that line's it is.
void note_allocating_call(Runtime& runtime, Region& region) {
    constexpr std::size_t most_on_a_line = 8;
    std::vector<Frames>& recent = runtime.recent_allocations;
    region.allocated_at = host_frames();
    if (!recent.empty() && recent.back() >= region.allocated_at) recent.clear();
    if (recent.size() == most_on_a_line) recent.erase(recent.begin());
    region.allocated_after = recent;
    recent.push_back(region.allocated_at);
}

/// An allocation or a free in a stream is like a write to all of the array: every use must be ordered with
/// it.
void queue_in_stream(Runtime& runtime, const Region& region, cudaStream_t stream, const char* call,
                     Task task) {
    if (settings().checks != Checks::all) return;
    runtime.device.timeline.begin(*runtime.find_stream(stream), call, host_frames(), task);
    use_range(region, {0, region.size}, true, runtime.device.timeline);
}

/// It is on the device unless it has a `kind`.
cudaError_t allocate(void** pointer, std::size_t size, std::optional<HostKind> kind, bool is_pooled = false) {
    if (pointer == nullptr) return fail(cudaErrorInvalidValue);
    const LockedRuntime runtime;
    *pointer = nullptr;
    if (size == 0) return cudaSuccess;
    if (size > largest_allocation) {
        constexpr std::size_t on_a_t4 = std::size_t{15} << 30U;
        if (size <= on_a_t4) {
            report({FindingKind::memory_limit,
                    "An allocation is too large for the emulator",
                    {host_place("it is asked for")},
                    "It fails here, where one array has at most 2 GiB. A card may have room for it.",
                    "Run the program on a smaller size."},
                   Severity::warning);
        }
        return fail(cudaErrorMemoryAllocation);
    }
    Region* region = kind ? runtime->host_memory.allocate(size, *kind)
                          : runtime->device.memory.allocate(size, Space::global, {}, /*initialised=*/false);
    if (region == nullptr) return fail(cudaErrorMemoryAllocation);
    if (!kind) runtime->allocations.insert(region);
    note_allocating_call(*runtime, *region);
    if (auto& stopwatch = runtime->device.stopwatch) stopwatch->add_allocation(*region, is_pooled);
    *pointer = reinterpret_cast<void*>(region->address);
    return cudaSuccess;
}

void release(Runtime& runtime, Region& region) {
    if (auto& stopwatch = runtime.device.stopwatch) stopwatch->add_release(region);
    if (runtime.allocations.erase(&region) == 0) {
        runtime.host_memory.release(region);
        return;
    }
    region.freed_at = host_frames();
    runtime.device.memory.release(region);
}

/// With no `stream`, the host waits for all work first.
cudaError_t free_pointer(void* pointer, const char* call, Expect expect,
                         std::optional<cudaStream_t> stream = {}) {
    const LockedRuntime runtime;
    if (pointer == nullptr) return cudaSuccess;
    if (!stream) runtime->wait_for_all();
    // Destructors often run after a closing cudaDeviceReset, and that does no harm.
    if (runtime->was_reset && live_region(*runtime, pointer) == nullptr) return fail(cudaErrorInvalidValue);
    Region& region = resolve_for_free(*runtime, pointer, call, expect);
    if (stream) queue_in_stream(*runtime, region, *stream, call, Task::release);
    release(*runtime, region);
    return cudaSuccess;
}

cudaError_t check_stream(cudaStream_t stream) {
    return LockedRuntime()->find_stream(stream) ? cudaSuccess : fail(cudaErrorInvalidResourceHandle);
}

}  // namespace
}  // namespace warplab::emulator

using namespace warplab::emulator;

cudaError_t cudaMalloc(void** pointer, size_t size) {
    return allocate(pointer, size, std::nullopt);
}

cudaError_t cudaMallocAsync(void** pointer, size_t size, cudaStream_t stream) {
    const LockedRuntime runtime;
    cudaError_t status = check_stream(stream);
    if (runtime->captures.contains(runtime->find_stream(stream).value_or(default_stream)))
        stop_unsupported("cudaMallocAsync in a stream that is being captured", host_place());
    if (status == cudaSuccess) status = allocate(pointer, size, std::nullopt, /*is_pooled=*/true);
    if (status == cudaSuccess && size > 0)
        queue_in_stream(*runtime, *live_region(*runtime, *pointer), stream, "cudaMallocAsync",
                        Task::allocation);
    return status;
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
    if (pitch == nullptr) return fail(cudaErrorInvalidValue);
    if (width > largest_allocation || height > largest_allocation) return fail(cudaErrorMemoryAllocation);
    *pitch = (width + card().pitch_alignment - 1) / card().pitch_alignment * card().pitch_alignment;
    const LockedRuntime runtime;
    const cudaError_t status = allocate(pointer, *pitch * height, std::nullopt);
    if (Region* region = status == cudaSuccess ? live_region(*runtime, *pointer) : nullptr) {
        region->row_bytes = width;
        region->pitch = *pitch;
    }
    return status;
}

cudaError_t cudaMallocManaged(void** pointer, size_t size, unsigned /*flags*/) {
    return allocate(pointer, size, HostKind::managed);
}

cudaError_t cudaMallocHost(void** pointer, size_t size) {
    return allocate(pointer, size, HostKind::pinned);
}

cudaError_t cudaHostAlloc(void** pointer, size_t size, unsigned /*flags*/) {
    return allocate(pointer, size, HostKind::pinned);
}

cudaError_t cudaFree(void* pointer) {
    return free_pointer(pointer, "cudaFree", Expect::device);
}

// It can free at once: nothing that the host asks for later can come before it in the stream.
cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
    const cudaError_t status = check_stream(stream);
    return status == cudaSuccess ? free_pointer(pointer, "cudaFreeAsync", Expect::device, stream) : status;
}

cudaError_t cudaFreeHost(void* pointer) {
    return free_pointer(pointer, "cudaFreeHost", Expect::host);
}

cudaError_t cudaHostRegister(void* pointer, size_t size, unsigned /*flags*/) {
    if (pointer == nullptr || size == 0 ||
        Memory::is_device_address(reinterpret_cast<std::uint64_t>(pointer))) {
        return fail(cudaErrorInvalidValue);
    }
    return LockedRuntime()->host_memory.enrol(pointer, size) ? cudaSuccess
                                                             : fail(cudaErrorHostMemoryAlreadyRegistered);
}

cudaError_t cudaHostUnregister(void* pointer) {
    const LockedRuntime runtime;
    Region* region = live_region(*runtime, pointer);
    if (region == nullptr || region->data != pointer ||
        runtime->host_memory.kind_of(*region) != HostKind::registered) {
        return fail(cudaErrorHostMemoryNotRegistered);
    }
    runtime->wait_for_all();
    runtime->host_memory.release(*region);
    return cudaSuccess;
}

cudaError_t cudaHostGetDevicePointer(void** device_pointer, void* host_pointer, unsigned /*flags*/) {
    const LockedRuntime runtime;
    const Region* region = live_region(*runtime, host_pointer);
    return region != nullptr && region->on_host ? answer(device_pointer, host_pointer)
                                                : fail(cudaErrorInvalidValue);
}

cudaError_t cudaMemGetInfo(size_t* free_bytes, size_t* total_bytes) {
    const std::size_t used = std::min(LockedRuntime()->device.memory.bytes_in_use(), card().memory);
    if (free_bytes != nullptr) *free_bytes = std::min(card().memory - used, largest_allocation);
    if (total_bytes != nullptr) *total_bytes = card().memory;
    return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
    const LockedRuntime runtime;
    void* const address = const_cast<void*>(pointer);
    cudaPointerAttributes result{cudaMemoryTypeUnregistered, cudaInvalidDeviceId, nullptr, address};
    if (const Region* region = live_region(*runtime, pointer)) {
        const std::optional<HostKind> kind = runtime->host_memory.kind_of(*region);
        result = {cudaMemoryTypeDevice, 0, address, kind ? address : nullptr};
        if (kind) result.type = kind == HostKind::managed ? cudaMemoryTypeManaged : cudaMemoryTypeHost;
    }
    return answer(attributes, result);
}

// Managed memory has one home here, so hints about where it should be change nothing.
cudaError_t cudaMemPrefetchAsync(const void* /*pointer*/, size_t /*size*/, int /*device*/,
                                 cudaStream_t stream) {
    return check_stream(stream);
}

cudaError_t cudaMemAdvise(const void* /*pointer*/, size_t /*size*/, cudaMemoryAdvise /*advice*/,
                          int /*device*/) {
    return cudaSuccess;
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* /*pointer*/, size_t /*size*/,
                                     unsigned /*flags*/) {
    return check_stream(stream);
}

cudaError_t cudaDeviceReset() {
    const LockedRuntime runtime;
    runtime->wait_for_all();
    while (!runtime->allocations.empty()) release(*runtime, **runtime->allocations.begin());
    runtime->host_memory.release_all();
    runtime->events.clear();
    runtime->was_reset = true;
    return cudaSuccess;
}
