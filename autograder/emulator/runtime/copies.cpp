// Copies and fills, and which of them make the host wait. A copy with neither side on the device counts as a
// wait even for managed memory, so that no right program is blamed.
#include <limits>

#include "runtime/downloads.hpp"
#include "runtime/pointers.hpp"
#include "runtime/registration.hpp"
#include "runtime/runtime.hpp"
#include "runtime/transfers.hpp"

namespace warplab::emulator {
namespace {

struct Call {
    const char* name;
    bool async = false;
    cudaStream_t stream = nullptr;
};

/// `height` rows of `width` bytes. A plain copy is one row.
struct Rectangle {
    std::size_t width;
    std::size_t height = 1;

    [[nodiscard]] bool empty() const { return width == 0 || height == 0; }

    /// From the first byte to the last. One that overflows is too large for any allocation.
    [[nodiscard]] std::size_t span(std::size_t pitch) const {
        constexpr std::size_t most = std::numeric_limits<std::size_t>::max();
        return height - 1 > (most - width) / pitch ? most : (height - 1) * pitch + width;
    }
};

struct Rows {
    const void* start;
    std::size_t pitch;
};

enum class Home { pageable, pinned, managed, device };

Home home_of(const Runtime& runtime, const Side& side) {
    if (side.region == nullptr) return Home::pageable;
    const std::optional<HostKind> kind = runtime.host_memory.kind_of(*side.region);
    if (!kind) return Home::device;
    return kind == HostKind::managed ? Home::managed : Home::pinned;
}

bool is_host(Home home) {
    return home == Home::pageable || home == Home::pinned;
}

Side row_of(const Side& side, std::size_t pitch, std::size_t row) {
    return {side.region, side.data + row * pitch};
}

void guard_rows(Runtime& runtime, const Side& side, std::size_t pitch, Rectangle shape, Use use) {
    if (side.region == nullptr || !side.region->on_host) return;
    if (pitch == shape.width) shape = {shape.span(pitch)};
    for (std::size_t row = 0; row < shape.height; ++row) {
        runtime.host_memory.guard(*side.region, side.offset() + row * pitch, shape.width, use);
    }
}

void note_fill(const Side& side, std::size_t pitch, Rectangle shape, const Operation& operation) {
    if (side.region == nullptr) return;
    Writers& writers = side.region->writers;
    if (!side.region->contents.has_gaps()) {
        writers = {};
        return;
    }
    writers.fill = Fill{operation.name, operation.frames, side.offset(), shape.width, shape.height, pitch};
    ++writers.fills;
}

/// Such a call waits for the stream's earlier work, and returns once the driver has taken the data.
bool is_staged(const Call& call, Home to, Home from) {
    return !call.async && to == Home::device && from == Home::pageable;
}

bool makes_host_wait(const Call& call, Home to, Home from) {
    if (is_staged(call, to, from) || (to == Home::device && from == Home::device)) return false;
    return !call.async || to == Home::pageable || (to != Home::device && from != Home::device);
}

void count_copy(Runtime& runtime, const Call& call, Home to, Home from, std::size_t bytes) {
    if (is_host(to) == is_host(from)) return;
    (is_host(to) ? runtime.counts.bytes_to_host : runtime.counts.bytes_to_device) += bytes;
    if (call.async && (to == Home::pinned || from == Home::pinned))
        runtime.device.timeline.mark_pinned_copy(bytes);
}

Expect expect(cudaMemcpyKind kind, cudaMemcpyKind across) {
    if (kind == cudaMemcpyDefault) return Expect::either;
    return kind == across || kind == cudaMemcpyDeviceToDevice ? Expect::device : Expect::host;
}

cudaError_t copy(const Call& call, Rows to, Rows from, Rectangle shape, cudaMemcpyKind kind) {
    const LockedRuntime runtime;
    const std::optional<StreamId> stream = runtime->find_stream(call.stream);
    if (!stream) return fail(cudaErrorInvalidResourceHandle);
    if (static_cast<unsigned>(kind) > cudaMemcpyDefault) return fail(cudaErrorInvalidMemcpyDirection);
    if (shape.empty()) return cudaSuccess;
    if (shape.width > to.pitch || shape.width > from.pitch) return fail(cudaErrorInvalidPitchValue);
    const Work again = [=](cudaStream_t later) {
        return copy({call.name, true, later}, to, from, shape, kind);
    };
    if (capture(*runtime, *stream, again)) return cudaSuccess;
    const Side target = resolve(*runtime, to.start, shape.span(to.pitch),
                                {call.name, "destination", expect(kind, cudaMemcpyHostToDevice)});
    const Side source = resolve(*runtime, from.start, shape.span(from.pitch),
                                {call.name, "source", expect(kind, cudaMemcpyDeviceToHost)});

    const Home target_home = home_of(*runtime, target);
    const Home source_home = home_of(*runtime, source);
    const bool staged = is_staged(call, target_home, source_home);
    if (staged) runtime->wait_for(*stream);

    Device& device = runtime->device;
    device.timeline.begin(*stream, call.name, host_frames(), staged ? Task::staged_upload : Task::work);
    for (std::size_t row = 0; row < shape.height; ++row)
        copy_bytes(row_of(target, to.pitch, row), row_of(source, from.pitch, row), shape.width, device);
    note_fill(target, to.pitch, shape, device.timeline.current());
    if (source_home == Home::device && target_home != Home::device) {
        check_download(*source.region,
                       {call.name, {}, source.offset(), shape.width, shape.height, from.pitch},
                       device.program());
    }
    if (device.stopwatch)
        device.stopwatch->add_copy(target.region, source.region, shape.width * shape.height);
    count_copy(*runtime, call, target_home, source_home, shape.width * shape.height);
    if (makes_host_wait(call, target_home, source_home)) {
        runtime->wait_for(*stream);
    } else {
        guard_rows(*runtime, target, to.pitch, shape, Use::download);
        guard_rows(*runtime, source, from.pitch, shape, Use::upload);
    }
    return cudaSuccess;
}

cudaError_t copy(const Call& call, void* to, const void* from, std::size_t size, cudaMemcpyKind kind) {
    return copy(call, {to, size}, {from, size}, {size}, kind);
}

cudaError_t fill(const Call& call, Rows to, int value, Rectangle shape) {
    const LockedRuntime runtime;
    const std::optional<StreamId> stream = runtime->find_stream(call.stream);
    if (!stream) return fail(cudaErrorInvalidResourceHandle);
    if (shape.empty()) return cudaSuccess;
    if (shape.width > to.pitch) return fail(cudaErrorInvalidValue);
    const Work again = [=](cudaStream_t later) { return fill({call.name, true, later}, to, value, shape); };
    if (capture(*runtime, *stream, again)) return cudaSuccess;
    const Side target =
        resolve(*runtime, to.start, shape.span(to.pitch), {call.name, "destination", Expect::device});

    Device& device = runtime->device;
    device.timeline.begin(*stream, call.name, host_frames());
    for (std::size_t row = 0; row < shape.height; ++row) {
        fill_bytes(row_of(target, to.pitch, row), static_cast<std::byte>(value), shape.width,
                   device.timeline);
    }
    note_fill(target, to.pitch, shape, device.timeline.current());
    if (device.stopwatch) device.stopwatch->add_fill(*target.region, shape.width * shape.height);
    device.byte_fills.note(*target.region, value, device.timeline.current());
    if (!call.async && target.region->on_host) {
        runtime->wait_for(*stream);
    } else {
        guard_rows(*runtime, target, to.pitch, shape, Use::download);
    }
    return cudaSuccess;
}

const Region* find_symbol(const void* symbol) {
    return registered_variable(LockedRuntime()->device, symbol);
}

void* address_in(const Region& region, std::size_t offset) {
    return reinterpret_cast<void*>(region.address + offset);
}

cudaError_t copy_to_symbol(const Call& call, const void* symbol, const void* from, std::size_t size,
                           std::size_t offset, cudaMemcpyKind kind) {
    const Region* variable = find_symbol(symbol);
    if (variable == nullptr) return fail(cudaErrorInvalidSymbol);
    if (expect(kind, cudaMemcpyHostToDevice) == Expect::host) return fail(cudaErrorInvalidMemcpyDirection);
    return copy(call, address_in(*variable, offset), from, size, kind);
}

cudaError_t copy_from_symbol(const Call& call, void* to, const void* symbol, std::size_t size,
                             std::size_t offset, cudaMemcpyKind kind) {
    const Region* variable = find_symbol(symbol);
    if (variable == nullptr) return fail(cudaErrorInvalidSymbol);
    if (expect(kind, cudaMemcpyDeviceToHost) == Expect::host) return fail(cudaErrorInvalidMemcpyDirection);
    return copy(call, to, address_in(*variable, offset), size, kind);
}

}  // namespace
}  // namespace warplab::emulator

using namespace warplab::emulator;

cudaError_t cudaMemcpy(void* to, const void* from, size_t size, cudaMemcpyKind kind) {
    return copy({"cudaMemcpy"}, to, from, size, kind);
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t size, cudaMemcpyKind kind,
                            cudaStream_t stream) {
    return copy({"cudaMemcpyAsync", true, stream}, to, from, size, kind);
}

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                         size_t height, cudaMemcpyKind kind) {
    return copy({"cudaMemcpy2D"}, {to, to_pitch}, {from, from_pitch}, {width, height}, kind);
}

cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                              size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
    return copy({"cudaMemcpy2DAsync", true, stream}, {to, to_pitch}, {from, from_pitch}, {width, height},
                kind);
}

cudaError_t cudaMemcpyPeer(void* to, int to_device, const void* from, int from_device, size_t size) {
    return cudaMemcpyPeerAsync(to, to_device, from, from_device, size);
}

cudaError_t cudaMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device, size_t size,
                                cudaStream_t stream) {
    if (to_device != 0 || from_device != 0) return fail(cudaErrorInvalidDevice);
    return copy({"cudaMemcpyPeer", true, stream}, to, from, size, cudaMemcpyDeviceToDevice);
}

cudaError_t cudaMemset(void* to, int value, size_t size) {
    return fill({"cudaMemset"}, {to, size}, value, {size});
}

cudaError_t cudaMemsetAsync(void* to, int value, size_t size, cudaStream_t stream) {
    return fill({"cudaMemsetAsync", true, stream}, {to, size}, value, {size});
}

cudaError_t cudaMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
    return fill({"cudaMemset2D"}, {to, pitch}, value, {width, height});
}

cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
    return fill({"cudaMemset2DAsync", true, stream}, {to, pitch}, value, {width, height});
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t size, size_t offset,
                               cudaMemcpyKind kind) {
    return copy_to_symbol({"cudaMemcpyToSymbol"}, symbol, from, size, offset, kind);
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t size, size_t offset,
                                    cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_to_symbol({"cudaMemcpyToSymbolAsync", true, stream}, symbol, from, size, offset, kind);
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t size, size_t offset,
                                 cudaMemcpyKind kind) {
    return copy_from_symbol({"cudaMemcpyFromSymbol"}, to, symbol, size, offset, kind);
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t size, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_from_symbol({"cudaMemcpyFromSymbolAsync", true, stream}, to, symbol, size, offset, kind);
}

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
    const Region* variable = find_symbol(symbol);
    return variable != nullptr ? answer(pointer, address_in(*variable, 0)) : fail(cudaErrorInvalidSymbol);
}

cudaError_t cudaGetSymbolSize(size_t* size, const void* symbol) {
    const Region* variable = find_symbol(symbol);
    return variable != nullptr ? answer(size, variable->size) : fail(cudaErrorInvalidSymbol);
}
