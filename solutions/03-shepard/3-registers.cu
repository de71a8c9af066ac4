// Exercise 3.3: an inner loop of almost nothing but arithmetic.
// With `dims` known to the compiler, a thread keeps several queries in registers and uses each node that it
// reads for all of them. The loop tests for nothing: a hit, an overflow or an underflow shows in the sums
// afterwards, and a second kernel answers those rare queries again, with care.
#include <cmath>

#include "cuda_check.hpp"
#include "shepard.hpp"

namespace {

constexpr int block_size = 256;
constexpr int queries_per_thread = 4;
constexpr int queries_per_block = block_size * queries_per_thread;
constexpr int tile_size = 512;

// Weights below 1e-38 lose digits or vanish. Beside a sum of this size, even 2^24 of them do not matter.
constexpr float least_weight_sum = 1e-15f;

struct Problem {
    const float* nodes;
    const float* values;
    int node_count;
    const float* queries;
    int query_count;
    int dims;
    float power;
    float* result;
};

// The alignment lets one instruction load four coordinates.
template <int Dims>
struct alignas(16) Point {
    float x[Dims];
};

__device__ float squared_distance(const float* a, const float* b, int dims) {
    float sum = 0;
    for (int d = 0; d < dims; ++d) {
        const float difference = a[d] - b[d];
        sum += difference * difference;
    }
    return sum;
}

// One instruction. __fdividef(1, x) spends more on x below 1e-38, which the contract rules out, and only a
// compiler flag or this line of PTX ("ftz": flush to zero) turns that off.
__device__ float reciprocal(float x) {
    float inverse;
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(x));
    return inverse;
}

// Leaves a result that is not finite for each query whose sums cannot be trusted.
template <int Dims, bool PowerIsTwo>
__global__ void fast_kernel(Problem p) {
    __shared__ Point<Dims> tile_nodes[tile_size];
    __shared__ float tile_values[tile_size];

    // A thread's queries lie a block apart, so that a warp's stores are coalesced. Spare places repeat the
    // last query.
    const int first_query = blockIdx.x * queries_per_block + threadIdx.x;
    Point<Dims> points[queries_per_thread];
#pragma unroll
    for (int k = 0; k < queries_per_thread; ++k) {
        const std::size_t query = min(first_query + k * block_size, p.query_count - 1);
        for (int d = 0; d < Dims; ++d) points[k].x[d] = p.queries[query * Dims + d];
    }

    float weight_sum[queries_per_thread] = {};
    float value_sum[queries_per_thread] = {};
    for (int first = 0; first < p.node_count; first += tile_size) {
        const int count = min(tile_size, p.node_count - first);
        const float* source = p.nodes + std::size_t(first) * Dims;
        for (unsigned i = threadIdx.x; i < count * Dims; i += block_size) {
            tile_nodes[i / Dims].x[i % Dims] = source[i];
        }
        for (int i = threadIdx.x; i < count; i += block_size) tile_values[i] = p.values[first + i];
        __syncthreads();  // Every thread is about to read what the others have loaded.

        // Each tile has sums of its own, because a float that has taken millions of terms ignores small ones.
        float tile_weight_sum[queries_per_thread] = {};
        float tile_value_sum[queries_per_thread] = {};
        // Unrolling spreads the loop's own cost thinly. Beside __powf that cost is too small to matter.
        constexpr int unrolled = PowerIsTwo ? 16 : 1;
#pragma unroll unrolled
        for (int node = 0; node < count; ++node) {
            const Point<Dims> position = tile_nodes[node];
            const float value = tile_values[node];
#pragma unroll
            for (int k = 0; k < queries_per_thread; ++k) {
                const float squared = squared_distance(points[k].x, position.x, Dims);
                const float weight = PowerIsTwo ? reciprocal(squared) : __powf(squared, -0.5f * p.power);
                tile_weight_sum[k] += weight;
                tile_value_sum[k] += weight * value;
            }
        }
#pragma unroll
        for (int k = 0; k < queries_per_thread; ++k) {
            weight_sum[k] += tile_weight_sum[k];
            value_sum[k] += tile_value_sum[k];
        }
        __syncthreads();  // A fast thread must not load the next tile while a slow one still reads this one.
    }

#pragma unroll
    for (int k = 0; k < queries_per_thread; ++k) {
        const int query = first_query + k * block_size;
        const bool trusted = weight_sum[k] >= least_weight_sum && isfinite(weight_sum[k]);
        if (query < p.query_count) p.result[query] = trusted ? value_sum[k] / weight_sum[k] : NAN;
    }
}

// Dividing all weights by the nearest node's leaves the answer as it is, and puts them between 0 and 1.
__global__ void careful_kernel(Problem p) {
    const int query = blockIdx.x * block_size + threadIdx.x;
    if (query >= p.query_count || isfinite(p.result[query])) return;
    const float* point = p.queries + std::size_t(query) * p.dims;

    float nearest = INFINITY;
    for (std::size_t node = 0; node < p.node_count; ++node) {
        nearest = fminf(nearest, squared_distance(point, p.nodes + node * p.dims, p.dims));
    }

    double weight_sum = 0;
    double value_sum = 0;
    for (std::size_t node = 0; node < p.node_count; ++node) {
        const float squared = squared_distance(point, p.nodes + node * p.dims, p.dims);
        // On a hit `nearest` is 0, so the nodes that were hit weigh 1 and all others 0: their mean.
        const float weight = squared == nearest ? 1.0f : __powf(nearest / squared, 0.5f * p.power);
        weight_sum += weight;
        value_sum += weight * p.values[node];
    }
    p.result[query] = static_cast<float>(value_sum / weight_sum);
}

// Counts Dims up to p.dims, which makes the compiler build a kernel for each number on the way.
template <int Dims = 1>
void launch_fast_kernel(const Problem& p) {
    if constexpr (Dims < shepard_max_dims) {
        if (p.dims > Dims) return launch_fast_kernel<Dims + 1>(p);
    }
    const int blocks = (p.query_count + queries_per_block - 1) / queries_per_block;
    if (p.power == 2) {
        fast_kernel<Dims, true><<<blocks, block_size>>>(p);
    } else {
        fast_kernel<Dims, false><<<blocks, block_size>>>(p);
    }
}

}  // namespace

void shepard(const float* nodes, const float* values, int node_count, const float* queries, int query_count,
             int dims, float power, float* result) {
    const Problem p{nodes, values, node_count, queries, query_count, dims, power, result};
    launch_fast_kernel(p);
    careful_kernel<<<(query_count + block_size - 1) / block_size, block_size>>>(p);
    CUDA_CHECK(cudaGetLastError());
}
