// Makes texture and surface objects, which include/device/textures.h reads.
#include <cstring>

#include "runtime/arrays.hpp"
#include "runtime/pointers.hpp"

namespace warplab::emulator {
namespace {

std::optional<cudaArray> texels_of(Runtime& runtime, const cudaResourceDesc& resource) {
    if (resource.resType == cudaResourceTypeArray) {
        if (!runtime.arrays.contains(resource.res.array.array)) return std::nullopt;
        return *resource.res.array.array;
    }
    cudaArray texels{};
    if (resource.resType == cudaResourceTypeLinear) {
        const auto& [start, format, bytes] = resource.res.linear;
        texels = {{start, bytes}, {bytes / std::max<std::size_t>(texel_bytes(format), 1), 1, 1}, format};
    } else if (resource.resType == cudaResourceTypePitch2D) {
        const auto& [start, format, width, height, pitch] = resource.res.pitch2D;
        if (pitch % 32 == 0) texels = {{start, pitch}, {width, height, 1}, format};
    }
    const bool is_aligned = reinterpret_cast<std::uintptr_t>(texels.rows.ptr) % card().pitch_alignment == 0;
    return is_aligned && live_region(runtime, texels.rows.ptr) != nullptr ? std::optional(texels)
                                                                          : std::nullopt;
}

cudaError_t publish(Runtime& runtime, const cudaArray& texels, const cudaTextureDesc& how,
                    unsigned long long* object) {
    const auto [width, height, depth] = texels.extent;
    const __warplab::Texture texture{
        static_cast<char*>(texels.rows.ptr),
        texels.rows.pitch,
        {static_cast<int>(width), static_cast<int>(height), static_cast<int>(depth)},
        static_cast<int>(texel_bytes(texels.format)),
        texels.format,
        how};
    if (texture.texel_bytes == 0) return fail(cudaErrorInvalidChannelDescriptor);
    Region* region =
        runtime.device.memory.allocate(sizeof texture, Space::constant, "a texture or surface object", true);
    if (region == nullptr) return fail(cudaErrorMemoryAllocation);
    region->allocated_at = host_frames();
    std::memcpy(region->data, &texture, sizeof texture);
    return answer(object, region->address);
}

}  // namespace
}  // namespace warplab::emulator

using namespace warplab::emulator;

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* texture, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* how, const cudaResourceViewDesc* /*view*/) {
    const LockedRuntime runtime;
    const std::optional<cudaArray> texels =
        resource != nullptr ? texels_of(*runtime, *resource) : std::nullopt;
    if (!texels || how == nullptr) return fail(cudaErrorInvalidValue);
    if (how->sRGB != 0) stop_unsupported("a texture in sRGB", host_place());
    if (texels->format.f != cudaChannelFormatKindFloat) {
        const bool is_normalised = how->readMode == cudaReadModeNormalizedFloat;
        if (is_normalised && texels->format.x == 32) return fail(cudaErrorInvalidNormSetting);
        if (!is_normalised && how->filterMode == cudaFilterModeLinear &&
            resource->resType != cudaResourceTypeLinear)
            return fail(cudaErrorInvalidFilterSetting);
    }
    return publish(*runtime, *texels, *how, texture);
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
    const LockedRuntime runtime;
    Region* region = live_region(*runtime, reinterpret_cast<void*>(texture));
    if (region == nullptr || region->space != Space::constant || region->allocated_at.empty())
        return texture == 0 ? cudaSuccess : fail(cudaErrorInvalidValue);
    region->freed_at = host_frames();
    runtime->device.memory.release(*region);
    return cudaSuccess;
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* surface, const cudaResourceDesc* resource) {
    const LockedRuntime runtime;
    const std::optional<cudaArray> texels =
        resource != nullptr ? texels_of(*runtime, *resource) : std::nullopt;
    if (!texels || resource->resType != cudaResourceTypeArray) return fail(cudaErrorInvalidValue);
    return publish(*runtime, *texels, {}, surface);
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface) {
    return cudaDestroyTextureObject(surface);
}
