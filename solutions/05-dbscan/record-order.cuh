// The order of lesson 5's record, which puts near points side by side.
#pragma once

#include <algorithm>
#include <cmath>
#include <cub/device/device_radix_sort.cuh>

#include "cuda_check.hpp"
#include "dbscan.hpp"
#include "record-tree.cuh"
#include "workspace.hpp"

namespace record {

using Key = unsigned long long;

// One block, with a warp for each dimension. The box only shapes the order, so a sample's will do.
static __global__ void sample_kernel(const float* points, int n, int dims, Box<dbscan_max_dims>* box) {
    constexpr int samples = 1024;
    const unsigned d = threadIdx.x / warp_size;
    float low = INFINITY;
    float high = -INFINITY;
#pragma unroll 8
    for (int i = 0; i < samples; i += warp_size) {
        const float x = points[std::size_t(i + lane()) * n / samples * dims + d];
        low = fminf(low, x);
        high = fmaxf(high, x);
    }
    for (int offset = warp_size / 2; offset > 0; offset /= 2) {
        low = fminf(low, __shfl_xor_sync(all_lanes, low, offset));
        high = fmaxf(high, __shfl_xor_sync(all_lanes, high, offset));
    }
    if (lane() != 0) return;
    box->low.x[d] = low;
    box->high.x[d] = high;
}

struct Cube {
    Point<dbscan_max_dims> corner;
    float side;
    int bits;  // It has 2^bits slices along each axis.
};

// The place on a Hilbert curve, by Skilling's method ("Programming the Hilbert curve"). Unlike Morton's
// order it never jumps, so a run of points has a small box.
template <int Dims>
__global__ void key_kernel(const float* points, int n, int dims, Cube cube, Key* keys, int* order) {
    const int i = thread_index();
    if (i >= n) return;
    const auto last = static_cast<float>((1 << cube.bits) - 1);
    unsigned slices[Dims] = {};
#pragma unroll
    for (int d = 0; d < Dims; ++d) {
        if (d < dims)
            slices[d] =
                __saturatef((points[std::size_t(i) * dims + d] - cube.corner.x[d]) / cube.side) * last;
    }
    Key key = 0;
    for (unsigned bit = 1U << (cube.bits - 1); bit != 0; bit /= 2) {
        unsigned digit = 0;
#pragma unroll
        for (int d = 0; d < Dims; ++d) {
            if (d >= dims) continue;
            const bool set = (slices[d] & bit) != 0;
            digit = 2 * digit + set;
            // Reflects the lower bits of the first axis, or exchanges them with this axis's.
            const unsigned differing = set ? 0 : (slices[0] ^ slices[d]) & (bit - 1);
            slices[0] ^= set ? bit - 1 : differing;
            slices[d] ^= differing;
        }
        key = key << dims | digit;
    }
    for (int shift = 1; shift < 64; shift *= 2) key ^= key >> shift;  // From Gray's code to binary.
    keys[i] = key;
    order[i] = i;
}

// Slices are no finer than the search needs, because each eight bits of a key cost the sort a pass.
inline Cube cube_around(const float* points, int n, int dims, float eps) {
    static Workspace<Box<dbscan_max_dims>> workspace;
    Box<dbscan_max_dims> box{};
    CUDA_CHECK(cudaMemsetAsync(workspace.get(1), 0, sizeof box));
    sample_kernel<<<1, dims * warp_size>>>(points, n, dims, workspace.get(1));
    CUDA_CHECK(cudaMemcpy(&box, workspace.get(1), sizeof box, cudaMemcpyDeviceToHost));
    float side = 2 * eps;
    for (int d = 0; d < dims; ++d) side = std::max(side, box.high.x[d] - box.low.x[d]);
    const int needed = static_cast<int>(std::ceil(std::log2(side / eps * std::sqrt(dims))));
    return {box.low, side, std::min({needed, 64 / dims, 24})};
}

// Returns, for each place in the sorted order, the row of the input that it came from.
template <int Dims>
const int* sort_points(const float* points, int n, int dims, float eps) {
    static Workspace<Key> key_space[2];
    static Workspace<int> order_space[2];
    static Workspace<char> sort_space;
    cub::DoubleBuffer<Key> keys(key_space[0].get(n), key_space[1].get(n));
    cub::DoubleBuffer<int> order(order_space[0].get(n), order_space[1].get(n));
    const Cube cube = cube_around(points, n, dims, eps);
    key_kernel<Dims>
        <<<divide_up(n, block_size), block_size>>>(points, n, dims, cube, keys.Current(), order.Current());
    const int key_bits = cube.bits * dims;
    std::size_t bytes = 0;
    CUDA_CHECK(cub::DeviceRadixSort::SortPairs(nullptr, bytes, keys, order, n, 0, key_bits));
    CUDA_CHECK(cub::DeviceRadixSort::SortPairs(sort_space.get(bytes), bytes, keys, order, n, 0, key_bits));
    return order.Current();
}

}  // namespace record
