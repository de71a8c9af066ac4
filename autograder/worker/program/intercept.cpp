#include "worker/program/intercept.hpp"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "worker/program/faults.hpp"
#include "worker/program/ledger.hpp"

namespace warplab::worker {
namespace {

std::size_t memory_limit = std::size_t{1}
                           << 30U;  // Until the first request: for global objects' constructors.
bool poison_allocations = false;
protocol::Launches rule = protocol::Launches::run;
protocol::Usage counts{};
std::vector<std::string> uploads;

constexpr int garbage =
    0xFF;  // NaN in floating point. Fresh memory is often zero, which hides a missing memset.

constexpr std::uintptr_t hollow_address = std::uintptr_t{1} << 42U;  // Nothing is ever mapped near it.

bool is_validating() {
    return rule == protocol::Launches::validate;
}

/// Whether the copy is to be left out. What the host would do after a download depends on kernels that have
/// not run, so the call ends there.
bool is_hollow_copy(const void* to, cudaMemcpyKind kind) {
    if (!is_validating()) return false;
    const bool unseen = (reinterpret_cast<std::uintptr_t>(to) & hollow_address) != 0 &&
                        reinterpret_cast<std::uintptr_t>(to) < 2 * hollow_address;
    if (unseen || kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice) return true;
    protocol::Reply reply{};
    reply.usage = counts;
    send_reply(reply);
    _exit(EXIT_SUCCESS);
}

template <class Allocate>
cudaError_t allocate(const char* call, void** pointer, std::size_t size, Place place, Allocate allocator) {
    if (is_validating() && static_cast<std::ptrdiff_t>(size) < 0) {
        fail("memory-limit", "The size of an allocation overflows",
             "It has become negative, since an int holds at most 2,147,483,647. Multiply in std::size_t.");
    }
    if (is_validating()) {
        *pointer = hollow_array();
        return cudaSuccess;
    }
    record_overwriting(pointer);
    if (size > memory_limit || live_bytes() + size > memory_limit) {
        std::array<char, 256> detail{};
        std::snprintf(detail.data(), detail.size(),
                      "%s asks for %zu bytes with %zu in use, and this exercise allows %zu MiB in all.", call,
                      size, live_bytes(), memory_limit >> 20U);
        fail("memory-limit", "Too much memory", detail.data());
    }
    const cudaError_t status = allocator();
    if (status == cudaErrorMemoryAllocation)
        check_machine(status, call);  // Within the limit, so the card is full.
    check_student(status, call);
    record_allocation(*pointer, size, place, Owner::student);
    return status;
}

template <class Free>
cudaError_t release(const char* call, const void* pointer, Free free) {
    if (is_validating()) return cudaSuccess;
    record_release(pointer);
    return check_student(free(), call);
}

cudaError_t copy(const char* call, const void* to, const void* from, std::size_t size, cudaError_t status) {
    check_student(status, call);
    if (rule == protocol::Launches::skip_and_take_uploads && is_device_address(to) &&
        !is_device_address(from)) {
        uploads.emplace_back(static_cast<const char*>(from), size);
    }
    return status;
}

void count_stream_bytes(cudaStream_t stream, std::size_t size) {
    if (stream != nullptr && stream != cudaStreamLegacy) usage().stream_bytes += size;
}

}  // namespace

void intercept_as(const protocol::Request& request) {
    memory_limit = request.memory_limit;
#ifndef WARPLAB_EMULATED  // The emulator has garbage of its own, which it can follow.
    poison_allocations = !request.timed && request.launches != protocol::Launches::validate;
#endif
    rule = request.launches;
    counts = {};
    uploads.clear();
}

protocol::Launches launch_rule() {
    return rule;
}

protocol::Usage& usage() {
    return counts;
}

char* hollow_array() {
    return reinterpret_cast<char*>(hollow_address);  // NOLINT(performance-no-int-to-ptr)
}

const std::vector<std::string>& recorded_uploads() {
    return uploads;
}

// NOLINTBEGIN(bugprone-reserved-identifier)
INTERCEPT(cudaMalloc, void** pointer, std::size_t size) {
    allocate("cudaMalloc", pointer, size, Place::device, [&] { return __real_cudaMalloc(pointer, size); });
    if (!poison_allocations || size == 0) return cudaSuccess;
    __real_cudaMemset(*pointer, garbage, size);
    return cudaStreamSynchronize(nullptr);  // A non-blocking stream could otherwise overtake the memset.
}

INTERCEPT(cudaMemsetAsync, void* to, int value, std::size_t size, cudaStream_t stream) {
    if (is_validating()) return cudaSuccess;
    return check_student(__real_cudaMemsetAsync(to, value, size, stream), "cudaMemsetAsync");
}

INTERCEPT(cudaMallocAsync, void** pointer, std::size_t size, cudaStream_t stream) {
    allocate("cudaMallocAsync", pointer, size, Place::device,
             [&] { return __real_cudaMallocAsync(pointer, size, stream); });
    return poison_allocations && size > 0 ? __real_cudaMemsetAsync(*pointer, garbage, size, stream)
                                          : cudaSuccess;
}

INTERCEPT(cudaMallocManaged, void** pointer, std::size_t size, unsigned flags) {
    return allocate("cudaMallocManaged", pointer, size, Place::host,
                    [&] { return __real_cudaMallocManaged(pointer, size, flags); });
}

INTERCEPT(cudaMallocPitch, void** pointer, std::size_t* pitch, std::size_t width, std::size_t height) {
    if (is_validating()) *pitch = width;
    return allocate("cudaMallocPitch", pointer, width * height, Place::device,
                    [&] { return __real_cudaMallocPitch(pointer, pitch, width, height); });
}

INTERCEPT(cudaMallocHost, void** pointer, std::size_t size) {
    return allocate("cudaMallocHost", pointer, size, Place::pinned,
                    [&] { return __real_cudaMallocHost(pointer, size); });
}

INTERCEPT(cudaHostAlloc, void** pointer, std::size_t size, unsigned flags) {
    return allocate("cudaHostAlloc", pointer, size, Place::pinned,
                    [&] { return __real_cudaHostAlloc(pointer, size, flags); });
}

INTERCEPT(cudaFree, void* pointer) {
    return release("cudaFree", pointer, [&] { return __real_cudaFree(pointer); });
}

INTERCEPT(cudaFreeAsync, void* pointer, cudaStream_t stream) {
    return release("cudaFreeAsync", pointer, [&] { return __real_cudaFreeAsync(pointer, stream); });
}

INTERCEPT(cudaFreeHost, void* pointer) {
    return release("cudaFreeHost", pointer, [&] { return __real_cudaFreeHost(pointer); });
}

INTERCEPT(cudaMemcpy, void* to, const void* from, std::size_t size, cudaMemcpyKind kind) {
    if (is_hollow_copy(to, kind)) return cudaSuccess;
    return copy("cudaMemcpy", to, from, size, __real_cudaMemcpy(to, from, size, kind));
}

INTERCEPT(cudaMemcpyAsync, void* to, const void* from, std::size_t size, cudaMemcpyKind kind,
          cudaStream_t stream) {
    if (is_hollow_copy(to, kind)) return cudaSuccess;
    count_stream_bytes(stream, size);
    return copy("cudaMemcpyAsync", to, from, size, __real_cudaMemcpyAsync(to, from, size, kind, stream));
}

INTERCEPT(cudaMemset, void* to, int value, std::size_t size) {
    if (is_validating()) return cudaSuccess;
    return check_student(__real_cudaMemset(to, value, size), "cudaMemset");
}

INTERCEPT(cudaMemcpy2DAsync, void* to, std::size_t to_pitch, const void* from, std::size_t from_pitch,
          std::size_t width, std::size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
    if (is_hollow_copy(to, kind)) return cudaSuccess;
    count_stream_bytes(stream, width * height);
    return __real_cudaMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height, kind, stream);
}

INTERCEPT(cudaMemcpyFromSymbol, void* to, const void* symbol, std::size_t size, std::size_t offset,
          cudaMemcpyKind kind) {
    return is_hollow_copy(to, kind) ? cudaSuccess
                                    : __real_cudaMemcpyFromSymbol(to, symbol, size, offset, kind);
}

INTERCEPT(cudaMemcpyFromSymbolAsync, void* to, const void* symbol, std::size_t size, std::size_t offset,
          cudaMemcpyKind kind, cudaStream_t stream) {
    return is_hollow_copy(to, kind)
               ? cudaSuccess
               : __real_cudaMemcpyFromSymbolAsync(to, symbol, size, offset, kind, stream);
}
// NOLINTEND(bugprone-reserved-identifier)

}  // namespace warplab::worker
