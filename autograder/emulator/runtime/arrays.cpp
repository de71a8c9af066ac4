// Allocates and copies arrays and three-dimensional memory, by way of the two-dimensional calls.
#include "runtime/arrays.hpp"

#include "runtime/runtime.hpp"

namespace warplab::emulator {
namespace {

bool exists(cudaArray_const_t array) {
    return LockedRuntime()->arrays.contains(array);
}

char* address_at(const cudaPitchedPtr& rows, std::size_t x, std::size_t y, std::size_t z = 0) {
    return static_cast<char*>(rows.ptr) + (z * rows.ysize + y) * rows.pitch + x;
}

bool holds_rows(cudaArray_const_t array, std::size_t x, std::size_t y, std::size_t width,
                std::size_t height) {
    return exists(array) && x + width <= array->rows.pitch && y + height <= array->rows.ysize;
}

/// With no `stream` it is synchronous.
cudaError_t copy_box(cudaMemcpy3DParms copy, std::optional<cudaStream_t> stream) {
    std::size_t width = copy.extent.width;
    const auto take = [&](cudaArray_t array, cudaPitchedPtr& rows, cudaPos& start) {
        if (array == nullptr) return true;
        if (!exists(array) || rows.ptr != nullptr || start.z + copy.extent.depth > array->extent.depth)
            return false;
        rows = array->rows;
        start.x *= texel_bytes(array->format);
        width = copy.extent.width * texel_bytes(array->format);
        return holds_rows(array, start.x, start.y, width, copy.extent.height);
    };
    if (!take(copy.srcArray, copy.srcPtr, copy.srcPos) || !take(copy.dstArray, copy.dstPtr, copy.dstPos))
        return fail(cudaErrorInvalidValue);
    const auto pitch = [&](const cudaPitchedPtr& rows) {
        return copy.extent.height == 1 ? width : rows.pitch;
    };
    cudaError_t status = cudaSuccess;
    for (std::size_t z = 0; z < copy.extent.depth && status == cudaSuccess; ++z) {
        char* to = address_at(copy.dstPtr, copy.dstPos.x, copy.dstPos.y, copy.dstPos.z + z);
        const char* from = address_at(copy.srcPtr, copy.srcPos.x, copy.srcPos.y, copy.srcPos.z + z);
        status = stream ? cudaMemcpy2DAsync(to, pitch(copy.dstPtr), from, pitch(copy.srcPtr), width,
                                            copy.extent.height, copy.kind, *stream)
                        : cudaMemcpy2D(to, pitch(copy.dstPtr), from, pitch(copy.srcPtr), width,
                                       copy.extent.height, copy.kind);
    }
    return status;
}

}  // namespace

std::size_t texel_bytes(const cudaChannelFormatDesc& format) {
    const int bits = format.x;
    const bool is_even = (format.y == 0 || format.y == bits) && (format.z == 0 || format.z == format.y) &&
                         format.w == format.z;
    const bool is_known = bits == 32 || bits == 16 || (bits == 8 && format.f != cudaChannelFormatKindFloat);
    return is_even && is_known ? static_cast<std::size_t>(bits + format.y + format.z + format.w) / 8 : 0;
}

}  // namespace warplab::emulator

using namespace warplab::emulator;

cudaError_t cudaMalloc3D(cudaPitchedPtr* pointer, cudaExtent extent) {
    if (pointer == nullptr) return fail(cudaErrorInvalidValue);
    *pointer = {nullptr, 0, extent.width, extent.height};
    return cudaMallocPitch(&pointer->ptr, &pointer->pitch, extent.width, extent.height * extent.depth);
}

cudaError_t cudaMemset3D(cudaPitchedPtr to, int value, cudaExtent extent) {
    cudaError_t status = cudaSuccess;
    for (std::size_t z = 0; z < extent.depth && status == cudaSuccess; ++z)
        status = cudaMemset2D(address_at(to, 0, 0, z), to.pitch, value, extent.width, extent.height);
    return status;
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* copy) {
    return copy_box(*copy, std::nullopt);
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, cudaStream_t stream) {
    return copy_box(*copy, stream);
}

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format, size_t width,
                            size_t height, unsigned flags) {
    return cudaMalloc3DArray(array, format, {width, height, 0}, flags);
}

cudaError_t cudaMalloc3DArray(cudaArray_t* array, const cudaChannelFormatDesc* format, cudaExtent extent,
                              unsigned flags) {
    constexpr std::size_t longest_side = 131'072;
    if (format == nullptr || extent.width == 0 ||
        std::max({extent.width, extent.height, extent.depth}) > longest_side)
        return fail(cudaErrorInvalidValue);
    if (texel_bytes(*format) == 0) return fail(cudaErrorInvalidChannelDescriptor);
    extent = {extent.width, std::max<std::size_t>(extent.height, 1), std::max<std::size_t>(extent.depth, 1)};
    cudaPitchedPtr rows{nullptr, extent.width * texel_bytes(*format), extent.width, extent.height};
    const cudaError_t status = cudaMalloc(&rows.ptr, rows.pitch * extent.height * extent.depth);
    if (status != cudaSuccess) return status;
    auto* const made = new cudaArray{rows, extent, *format, flags};
    LockedRuntime()->arrays.insert(made);
    return answer(array, made);
}

cudaError_t cudaFreeArray(cudaArray_t array) {
    if (LockedRuntime()->arrays.erase(array) == 0)
        return array == nullptr ? cudaSuccess : fail(cudaErrorInvalidValue);
    return cudaFree(std::unique_ptr<cudaArray>(array)->rows.ptr);
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* format, cudaArray_const_t array) {
    return exists(array) ? answer(format, array->format) : fail(cudaErrorInvalidValue);
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t size,
                              cudaMemcpyKind kind) {
    return exists(to) ? cudaMemcpy(address_at(to->rows, x, y), from, size, kind)
                      : fail(cudaErrorInvalidValue);
}

cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, size_t x, size_t y, size_t size,
                                cudaMemcpyKind kind) {
    return exists(from) ? cudaMemcpy(to, address_at(from->rows, x, y), size, kind)
                        : fail(cudaErrorInvalidValue);
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch,
                                size_t width, size_t height, cudaMemcpyKind kind) {
    if (!holds_rows(to, x, y, width, height)) return fail(cudaErrorInvalidValue);
    return cudaMemcpy2D(address_at(to->rows, x, y), to->rows.pitch, from, pitch, width, height, kind);
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch,
                                     size_t width, size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
    if (!holds_rows(to, x, y, width, height)) return fail(cudaErrorInvalidValue);
    return cudaMemcpy2DAsync(address_at(to->rows, x, y), to->rows.pitch, from, pitch, width, height, kind,
                             stream);
}

cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from, size_t x, size_t y,
                                  size_t width, size_t height, cudaMemcpyKind kind) {
    if (!holds_rows(from, x, y, width, height)) return fail(cudaErrorInvalidValue);
    return cudaMemcpy2D(to, pitch, address_at(from->rows, x, y), from->rows.pitch, width, height, kind);
}
