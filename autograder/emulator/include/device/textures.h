// Reads textures and surfaces with ordinary loads, by the rules of the programming guide's "Texture
// Fetching".
#pragma once

#include "../warplab/misuse.h"

namespace __warplab {

WARPLAB_DEVICE const Texture& texture_at(unsigned long long object) {
    return *reinterpret_cast<const Texture*>(object);
}

WARPLAB_DEVICE char* texel_address(const Texture& texture, int x_bytes, int y, int z) {
    return texture.data + (static_cast<size_t>(z) * texture.size[1] + y) * texture.pitch + x_bytes;
}

template <class Part>
WARPLAB_DEVICE Part read_channel(const Texture& texture, const char* texel, int channel) {
    const int bits = texture.format.x;
    const char* const at = texel + channel * bits / 8;
    if (channel * bits / 8 >= texture.texel_bytes) return 0;
    if (bits == 32 || !std::is_floating_point_v<Part>) {
        if (bits == 8 * sizeof(Part)) return *reinterpret_cast<const Part*>(at);
    }
    const unsigned raw = bits == 8 ? *reinterpret_cast<const unsigned char*>(at)
                                   : *reinterpret_cast<const unsigned short*>(at);
    const bool is_signed = texture.format.f == cudaChannelFormatKindSigned;
    const int whole = is_signed ? static_cast<int>(raw << (32 - bits)) >> (32 - bits) : raw;
    if constexpr (!std::is_floating_point_v<Part>) return whole;
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(static_cast<unsigned short>(raw)));
    if (texture.format.f == cudaChannelFormatKindFloat) return value;
    return fmaxf(static_cast<float>(whole) / static_cast<float>((1 << (bits - is_signed)) - 1), -1);
}

/// Where an index along one axis leads. -1 is the border.
WARPLAB_DEVICE int addressed(const Texture& texture, int axis, int index) {
    const int size = texture.size[axis];
    if (index >= 0 && index < size) return index;
    const cudaTextureAddressMode mode = texture.how.addressMode[axis];
    if (mode == cudaAddressModeBorder) return -1;
    if (mode == cudaAddressModeClamp || !texture.how.normalizedCoords) return index < 0 ? 0 : size - 1;
    const int period = mode == cudaAddressModeWrap ? size : 2 * size;
    const int place = (index % period + period) % period;
    return place < size ? place : period - 1 - place;
}

template <class T>
struct Channels {
    using Part = typename Texel<T>::Part;
    static constexpr int count = sizeof(T) / sizeof(Part);
    Part parts[count];
};

/// An index below 0 gives the border.
template <class T>
WARPLAB_DEVICE Channels<T> read_texel(const Texture& texture, int x, int y, int z) {
    using Part = typename Channels<T>::Part;
    Channels<T> texel;
#pragma unroll
    for (int i = 0; i < texel.count; ++i) {
        texel.parts[i] =
            (x | y | z) < 0
                ? static_cast<Part>(texture.how.borderColor[i])
                : read_channel<Part>(texture, texel_address(texture, x * texture.texel_bytes, y, z), i);
    }
    return texel;
}

/// The axes past `Axes` are not filtered, and `layer` is the last.
template <class T, int Axes>
WARPLAB_DEVICE T sample(unsigned long long object, float x, float y, float z, int layer = 0) {
    const Texture& texture = texture_at(object);
    const bool filters = std::is_floating_point_v<typename Channels<T>::Part> &&
                         texture.how.filterMode == cudaFilterModeLinear;
    const float coordinates[3] = {x, y, z};
    int first[Axes];
    float weights[Axes];
#pragma unroll
    for (int axis = 0; axis < Axes; ++axis) {
        const float place = coordinates[axis] * (texture.how.normalizedCoords ? texture.size[axis] : 1) -
                            (filters ? 0.5F : 0);
        first[axis] = __float2int_rd(place);
        weights[axis] = filters ? rintf((place - floorf(place)) * 256) / 256 : 0;  // A card keeps eight bits.
    }
    Channels<T> sum{};
#pragma unroll 1
    for (int corner = 0; corner < (filters ? 1 << Axes : 1); ++corner) {
        int at[3] = {0, 0, max(0, min(layer, texture.size[2] - 1))};
        float weight = 1;
#pragma unroll
        for (int axis = 0; axis < Axes; ++axis) {
            at[axis] = addressed(texture, axis, first[axis] + (corner >> axis & 1));
            weight *= (corner >> axis & 1) != 0 ? weights[axis] : 1 - weights[axis];
        }
        if (weight == 0) continue;
        const Channels<T> texel = read_texel<T>(texture, at[0], at[1], at[2]);
#pragma unroll
        for (int i = 0; i < sum.count; ++i) {
            if (filters) sum.parts[i] += weight * texel.parts[i];
            if (!filters) sum.parts[i] = texel.parts[i];
        }
    }
    return __builtin_bit_cast(T, sum);
}

/// Null if the access is to be left out.
template <class T>
WARPLAB_DEVICE T* on_surface(unsigned long long object, int x, int y, int z, cudaSurfaceBoundaryMode mode) {
    const Texture& surface = texture_at(object);
    const int3 inside{max(0, min(x, static_cast<int>(surface.pitch - sizeof(T)))),
                      max(0, min(y, surface.size[1] - 1)), max(0, min(z, surface.size[2] - 1))};
    if (inside.x != x || inside.y != y || inside.z != z) {
        if (mode == cudaBoundaryModeTrap) __warplab_misuse(Misuse::outside_surface);
        if (mode == cudaBoundaryModeZero) return nullptr;
    }
    return reinterpret_cast<T*>(texel_address(surface, inside.x, inside.y, inside.z));
}

}  // namespace __warplab

template <class T>
WARPLAB_DEVICE T tex1Dfetch(cudaTextureObject_t object, int x) {
    const __warplab::Texture& texture = __warplab::texture_at(object);
    if (x < 0 || x >= texture.size[0]) return {};
    return __builtin_bit_cast(T, __warplab::read_texel<T>(texture, x, 0, 0));
}

#define WARPLAB_LIST(...) __VA_ARGS__

#define WARPLAB_TEXTURE(name, axes, parameters, arguments)                                 \
    template <class T>                                                                     \
    WARPLAB_DEVICE T name(cudaTextureObject_t object, WARPLAB_LIST parameters) {           \
        return __warplab::sample<T, axes>(object, WARPLAB_LIST arguments);                 \
    }                                                                                      \
    template <class T>                                                                     \
    WARPLAB_DEVICE void name(T* to, cudaTextureObject_t object, WARPLAB_LIST parameters) { \
        *to = __warplab::sample<T, axes>(object, WARPLAB_LIST arguments);                  \
    }

WARPLAB_TEXTURE(tex1D, 1, (float x), (x, 0, 0))
WARPLAB_TEXTURE(tex2D, 2, (float x, float y), (x, y, 0))
WARPLAB_TEXTURE(tex3D, 3, (float x, float y, float z), (x, y, z))
WARPLAB_TEXTURE(tex1DLayered, 1, (float x, int layer), (x, 0, 0, layer))
WARPLAB_TEXTURE(tex2DLayered, 2, (float x, float y, int layer), (x, y, 0, layer))

#define WARPLAB_SURFACE(name, parameters, arguments)                                              \
    template <class T>                                                                            \
    WARPLAB_DEVICE T name##read(cudaSurfaceObject_t object, WARPLAB_LIST parameters,              \
                                cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {            \
        const T* from = __warplab::on_surface<T>(object, WARPLAB_LIST arguments, mode);           \
        return from != nullptr ? *from : T{};                                                     \
    }                                                                                             \
    template <class T>                                                                            \
    WARPLAB_DEVICE void name##read(T* to, cudaSurfaceObject_t object, WARPLAB_LIST parameters,    \
                                   cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {         \
        const T* from = __warplab::on_surface<T>(object, WARPLAB_LIST arguments, mode);           \
        *to = from != nullptr ? *from : T{};                                                      \
    }                                                                                             \
    template <class T>                                                                            \
    WARPLAB_DEVICE void name##write(T value, cudaSurfaceObject_t object, WARPLAB_LIST parameters, \
                                    cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {        \
        if (T* to = __warplab::on_surface<T>(object, WARPLAB_LIST arguments, mode)) *to = value;  \
    }

WARPLAB_SURFACE(surf1D, (int x), (x, 0, 0))
WARPLAB_SURFACE(surf2D, (int x, int y), (x, y, 0))
WARPLAB_SURFACE(surf3D, (int x, int y, int z), (x, y, z))
WARPLAB_SURFACE(surf2DLayered, (int x, int y, int layer), (x, y, layer))

#undef WARPLAB_SURFACE
#undef WARPLAB_TEXTURE
#undef WARPLAB_LIST
