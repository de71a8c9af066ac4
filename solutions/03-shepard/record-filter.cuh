// Power 2 with distances from tensor cores, where two weights share one reciprocal.
// The expanded distance is good enough for every node but a very near one. So each query also tracks its
// least distance, and one that comes too near is left over for direct differences.
#pragma once

#include "cuda_check.hpp"
#include "record-direct.cuh"

namespace record {

using tensor::group_size;
using tensor::rows_per_thread;

constexpr int groups_per_slice = 128;  // A block takes 4,096 nodes.
constexpr int trial_queries = 1024;

template <int Steps>
__global__ void pack_kernel(Job job, tensor::Group<Steps>* groups) {
    const int node = blockIdx.x * group_size + threadIdx.x / 4;
    float coordinates[Steps];
    for (int step = 0; step < Steps; ++step)
        coordinates[step] = job.nodes.at(node, 4 * step + threadIdx.x % 4);
    const tensor::Framed<Steps> point(coordinates, *job.frame);
    store_column(groups[blockIdx.x], point);
    if (threadIdx.x % 4 != 0) return;
    float2& pair = groups[blockIdx.x].values[threadIdx.x / 32][tensor::lane() / 8];
    (node % 2 == 0 ? pair.x : pair.y) = point.norm < tensor::norm_limit ? job.values[node] : NAN;
}

// The tolerance allows one rounding for each node, and the sums here need under a quarter of them. Since
// |x|^2 <= 2 |q|^2 + 2 d, this tells whether the error of a squared distance d fits into the rest.
template <int Steps>
__device__ bool is_trusted(float d, float query_norm, int node_count) {
    const float allowed = 0.75f * 0x1p-24f * static_cast<float>(min(node_count, 1 << 16));
    return query_norm < tensor::norm_limit && tensor::error<Steps>(3 * query_norm + 2 * d) <= allowed * d;
}

template <int Steps>
__global__ void __launch_bounds__(block_size, Steps <= 2 ? 4 : 3)
    filter_kernel(Job job, const tensor::Group<Steps>* groups) {
    const int first_query = blockIdx.x * tensor::rows_per_block;
    const tensor::Rows<Steps> rows(job.queries, first_query, *job.frame);
    float weights[rows_per_thread] = {};
    float values[rows_per_thread] = {};
    // As integers, because one instruction takes the least of three. That keeps positive floats in order.
    int nearest[rows_per_thread];
#pragma unroll
    for (int& bits : nearest) bits = __float_as_int(INFINITY);

    const int first = blockIdx.y * groups_per_slice;
    const int end = min(first + groups_per_slice, job.nodes.count / group_size);
#pragma unroll 1
    for (int number = first; number < end; ++number) {
        const tensor::Group<Steps>& group = groups[number];
#pragma unroll
        for (int tile = 0; tile < 4; ++tile) {
            const float2 f = group.values[tensor::lane() % 4][tile];
            rows.measure(group, tile, [&](int r, float a, float b) {
                nearest[r] = min(nearest[r], min(__float_as_int(a), __float_as_int(b)));
                const float inverse = reciprocal(a * b);  // 1 / a + 1 / b = (b + a) / (a b).
                weights[r] += (b + a) * inverse;
                values[r] += (f.x * b + f.y * a) * inverse;
            });
        }
    }

    const float scale = job.frame->scale;
#pragma unroll
    for (int r = 0; r < rows_per_thread; ++r) {
        const float least = __int_as_float(tensor::quad_min(nearest[r]));
        const float weight = tensor::quad_sum(weights[r]) * scale * scale;
        const float value = tensor::quad_sum(values[r]) * scale * scale;
        const int query = first_query + tensor::row_of(r);
        if (tensor::lane() % 4 != 0 || query >= job.queries.count) continue;
        atomicAdd(&job.sums[query].weights, weight);
        atomicAdd(&job.sums[query].values,
                  is_trusted<Steps>(least, rows.norms[r], job.nodes.count) ? value : NAN);
    }
}

static __global__ void collect_kernel(Job job) {
    const int query = blockIdx.x * block_size + threadIdx.x;
    if (query >= job.queries.count || isfinite(job.sums[query].values)) return;
    job.sums[query] = {};
    job.leftovers[1 + atomicAdd(job.leftovers, 1)] = query;
}

// Takes all whole groups of nodes, and returns the number of leftovers.
template <int Steps>
int filter(const Job& job, const tensor::Group<Steps>* groups) {
    CUDA_CHECK(cudaMemsetAsync(job.sums, 0, sizeof(Sums) * job.queries.count));
    CUDA_CHECK(cudaMemsetAsync(job.leftovers, 0, sizeof(int)));
    const dim3 grid(divide_up(job.queries.count, tensor::rows_per_block),
                    divide_up(job.nodes.count / group_size, groups_per_slice));
    filter_kernel<<<grid, block_size>>>(job, groups);
    collect_kernel<<<divide_up(job.queries.count, block_size), block_size>>>(job);
    int count = 0;
    CUDA_CHECK(cudaMemcpy(&count, job.leftovers, sizeof(int), cudaMemcpyDeviceToHost));
    return count;
}

// Tries it on a sample of the queries.
template <int Steps>
bool filter_pays(Job trial, const tensor::Group<Steps>* groups) {
    trial.queries.pitch *= trial.queries.count / trial_queries;
    trial.queries.count = trial_queries;
    const double leftover_share = static_cast<double>(filter(trial, groups)) / trial_queries;
    // Rough cycles for a pair: in the filter, for a leftover, and in 3.3.
    return (4 + 1.5 * Steps) + leftover_share * (9 * Steps + 5) < 2 * trial.nodes.dims + 4;
}

}  // namespace record
