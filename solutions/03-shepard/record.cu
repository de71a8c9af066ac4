// Lesson 3's record: tensor cores give the distances, and two weights share one reciprocal.
// The expanded distance is good enough for every node but a very near one. So each query also tracks its
// least distance, and one that comes too near is answered again from direct differences. A trial on a sample
// of the queries tells whether that pays. If not, and for other powers or cards, 3.3 or 3.4 takes the job.
#include <algorithm>
#include <cmath>

#include "cuda_check.hpp"
#include "shepard.hpp"
#include "tensor_distances.cuh"
#include "workspace.hpp"

namespace registers {
#include "3-registers.cu"
}
namespace few_queries {
#include "4-few-queries.cu"
}

namespace {

using tensor::block_size;
using tensor::divide_up;
using tensor::group_size;
using tensor::rows_per_thread;

#ifdef RECORD_ALWAYS_FILTERS  // For tests.
constexpr bool always_filters = true;
#else
constexpr bool always_filters = false;
#endif

constexpr int groups_per_slice = 128;  // A block of the filter takes 4,096 nodes,
constexpr int direct_slice = 512;      // and a block of direct differences so many.
constexpr int trial_queries = 1024;

// What a query has gathered so far. `values` is NaN if the filter cannot vouch for it.
struct Sums {
    float weights;
    float values;
    float hits;
    float hit_values;
};

struct Job {
    tensor::Points nodes;
    const float* values;
    tensor::Points queries;
    tensor::Frame* frame;
    Sums* sums;
    int* leftovers;  // Their count, and then the queries that the filter cannot vouch for.
};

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
                const float inverse = registers::reciprocal(a * b);  // 1 / a + 1 / b = (b + a) / (a b).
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

__global__ void collect_kernel(Job job) {
    const int query = blockIdx.x * block_size + threadIdx.x;
    if (query >= job.queries.count || isfinite(job.sums[query].values)) return;
    job.sums[query] = {};
    job.leftovers[1 + atomicAdd(job.leftovers, 1)] = query;
}

// Adds the nodes from `first` to `end` to the listed queries, or with no list to all.
template <int Steps>
__global__ void direct_kernel(Job job, const int* list, int count, int first, int end) {
    constexpr int width = 4 * Steps;
    __shared__ registers::Point<width> tile[direct_slice];
    __shared__ float tile_values[direct_slice];
    first += blockIdx.y * direct_slice;
    const int size = min(direct_slice, end - first);
    for (int i = threadIdx.x; i < size * width; i += block_size)
        tile[i / width].x[i % width] = job.nodes.at(first + i / width, i % width);
    for (int i = threadIdx.x; i < size; i += block_size) tile_values[i] = job.values[first + i];
    __syncthreads();  // Every thread is about to read what the others have loaded.

    const int place = blockIdx.x * block_size + threadIdx.x;
    if (place >= count) return;
    const int query = list != nullptr ? list[place] : place;
    float point[width];
    for (int d = 0; d < width; ++d) point[d] = job.queries.at(query, d);
    Sums sums{};
#pragma unroll 4
    for (int i = 0; i < size; ++i) {
        const registers::Point<width> node = tile[i];
        float squared = 0;
        for (int d = 0; d < width; ++d) squared += (point[d] - node.x[d]) * (point[d] - node.x[d]);
        const float weight = registers::reciprocal(squared);  // Infinite on a hit, and then not used.
        sums.weights += weight;
        sums.values += weight * tile_values[i];
        if (squared == 0) {
            sums.hits += 1;
            sums.hit_values += tile_values[i];
        }
    }
    Sums& total = job.sums[query];
    atomicAdd(sums.hits > 0 ? &total.hits : &total.weights, sums.hits > 0 ? sums.hits : sums.weights);
    atomicAdd(sums.hits > 0 ? &total.hit_values : &total.values,
              sums.hits > 0 ? sums.hit_values : sums.values);
}

__global__ void finish_kernel(Job job, float* result) {
    const int query = blockIdx.x * block_size + threadIdx.x;
    if (query >= job.queries.count) return;
    const Sums sums = job.sums[query];
    result[query] = sums.hits > 0 ? sums.hit_values / sums.hits : sums.values / sums.weights;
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

template <int Steps>
bool filter_pays(Job trial, const tensor::Group<Steps>* groups) {
    trial.queries.pitch *= trial.queries.count / trial_queries;
    trial.queries.count = trial_queries;
    const double leftover_share = static_cast<double>(filter(trial, groups)) / trial_queries;
    // Rough cycles for a pair: in the filter, for a leftover, and in 3.3.
    return (4 + 1.5 * Steps) + leftover_share * (9 * Steps + 8) < 2 * trial.nodes.dims + 4;
}

template <int Steps>
void add_directly(const Job& job, const int* list, int count, int first, int end) {
    if (count == 0 || first == end) return;
    const dim3 grid(divide_up(count, block_size), divide_up(end - first, direct_slice));
    direct_kernel<Steps><<<grid, block_size>>>(job, list, count, first, end);
}

// Returns false, and leaves `result` alone, if the filter does not pay.
template <int Steps>
bool interpolate(const Job& job, float* result) {
    static Workspace<tensor::Group<Steps>> workspace;
    const int group_count = job.nodes.count / group_size;
    tensor::Group<Steps>* groups = workspace.get(group_count);
    tensor::frame_kernel<<<1, 32 * tensor::max_dims>>>(job.nodes, job.frame);
    pack_kernel<<<group_count, block_size>>>(job, groups);
    if (!always_filters && !filter_pays(job, groups)) return false;

    const int leftovers = filter(job, groups);
    add_directly<Steps>(job, job.leftovers + 1, leftovers, 0, group_count * group_size);
    add_directly<Steps>(job, nullptr, job.queries.count, group_count * group_size, job.nodes.count);
    finish_kernel<<<divide_up(job.queries.count, block_size), block_size>>>(job, result);
    CUDA_CHECK(cudaGetLastError());
    return true;
}

bool worth_a_trial(int node_count, int query_count) {
    if (always_filters) return node_count >= group_size;
    return node_count >= 1 << 11 && query_count >= trial_queries &&
           1.0 * node_count * query_count >= 0x1p30 && tensor::has_tensor_cores();
}

}  // namespace

void shepard(const float* nodes, const float* values, int node_count, const float* queries, int query_count,
             int dims, float power, float* result) {
    if (power == 2 && worth_a_trial(node_count, query_count)) {
        static Workspace<tensor::Frame> frame;
        static Workspace<Sums> sums;
        static Workspace<int> leftovers;
        const auto pitch = static_cast<std::size_t>(dims);
        const Job job{{nodes, node_count, dims, pitch},
                      values,
                      {queries, query_count, dims, pitch},
                      frame.get(1),
                      sums.get(query_count),
                      leftovers.get(query_count + 1)};
        constexpr decltype(&interpolate<1>) by_steps[] = {interpolate<1>, interpolate<2>, interpolate<3>,
                                                          interpolate<4>};
        if (by_steps[(dims - 1) / 4](job, result)) return;
    }
    // 3.3 needs many queries to fill a card, and 3.4 two launches for every 16.
    const bool few = query_count <= 1 << 15 && query_count <= node_count / 12;
    (few ? few_queries::shepard : registers::shepard)(nodes, values, node_count, queries, query_count, dims,
                                                      power, result);
}
