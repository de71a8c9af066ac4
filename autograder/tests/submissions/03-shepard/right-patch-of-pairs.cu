// As in a matrix product, a thread keeps 4 x 8 squared distances in registers, so dims needs no template.
// A warp answers each doubtful query again.
// Exercise: 3.3
// Verdict: passed
#include "shepard.hpp"

constexpr int block_size = 128, block_queries = 4 * block_size, tile_size = block_size;

struct Job {
    const float *nodes, *values, *queries;
    int node_count, query_count, dims;
    float power;
    float* result;
};

template <int Count>
struct alignas(16) Floats {
    float at[Count];
};

template <bool PowerIsTwo>
__global__ void hurry(Job job) {
    // The queries and the tile have a row for each coordinate. The tile's last row holds the values.
    extern __shared__ Floats<4> own[];
    auto* tile = reinterpret_cast<float*>(own + job.dims * block_size);
    const auto* eights = reinterpret_cast<const Floats<8>*>(tile);
    const int t = threadIdx.x, first_query = blockIdx.x * block_queries + 4 * t;
    for (int q = 0; q < 4; ++q) {
        const float* point = job.queries + min(first_query + q, job.query_count - 1) * job.dims;
        for (int d = 0; d < job.dims; ++d) own[d * block_size + t].at[q] = point[d];
    }

    double weights[4] = {}, weighted[4] = {};
    for (int first = 0; first < job.node_count; first += tile_size) {
        const int count = min(tile_size, job.node_count - first);
        __syncthreads();
        for (int d = 0; d < job.dims; ++d) {  // A spare node is infinitely far away, and weighs nothing.
            tile[d * tile_size + t] = t < count ? job.nodes[(first + t) * job.dims + d] : INFINITY;
        }
        tile[job.dims * tile_size + t] = t < count ? job.values[first + t] : 0;
        __syncthreads();

        float tile_weights[4] = {}, tile_weighted[4] = {};
        for (int group = 0; 8 * group < count; ++group) {
            float squared[4][8] = {};
            for (int d = 0; d < job.dims; ++d) {
                const Floats<4> queries = own[d * block_size + t];
                const Floats<8> nodes = eights[d * (tile_size / 8) + group];
#pragma unroll
                for (int pair = 0; pair < 32; ++pair) {
                    const float difference = queries.at[pair / 8] - nodes.at[pair % 8];
                    squared[pair / 8][pair % 8] += difference * difference;
                }
            }
            const Floats<8> values = eights[job.dims * (tile_size / 8) + group];
#pragma unroll
            for (int pair = 0; pair < 32; ++pair) {
                const float s = squared[pair / 8][pair % 8];
                const float weight = PowerIsTwo ? __fdividef(1, s) : __powf(s, -job.power / 2);
                tile_weights[pair / 8] += weight;
                tile_weighted[pair / 8] += weight * values.at[pair % 8];
            }
        }
#pragma unroll
        for (int q = 0; q < 4; ++q) {
            weights[q] += tile_weights[q];
            weighted[q] += tile_weighted[q];
        }
    }
#pragma unroll
    for (int q = 0; q < 4; ++q) {
        const bool sound = weights[q] > 1e-15 && weights[q] < 1e30;
        if (first_query + q < job.query_count)
            job.result[first_query + q] = sound ? weighted[q] / weights[q] : NAN;
    }
}

__device__ float squared_distance(const Job& job, int query, int node) {
    float sum = 0;
    for (int d = 0; d < job.dims; ++d) {
        const float difference = job.queries[query * job.dims + d] - job.nodes[node * job.dims + d];
        sum += difference * difference;
    }
    return sum;
}

__global__ void repair(Job job) {
    const int lane = threadIdx.x, query = blockIdx.x * blockDim.y + threadIdx.y;
    if (query >= job.query_count || !isnan(job.result[query])) return;
    float least = INFINITY;
    for (int j = lane; j < job.node_count; j += 32) least = fminf(least, squared_distance(job, query, j));
    for (int step = 16; step > 0; step /= 2) least = fminf(least, __shfl_xor_sync(~0U, least, step));

    double weights = 0, weighted = 0;
    for (int j = lane; j < job.node_count; j += 32) {
        const float squared = squared_distance(job, query, j);
        const double weight = squared <= least ? 1 : powf(least / squared, job.power / 2);
        weights += weight;
        weighted += weight * job.values[j];
    }
    for (int step = 16; step > 0; step /= 2) {
        weights += __shfl_xor_sync(~0U, weights, step);
        weighted += __shfl_xor_sync(~0U, weighted, step);
    }
    __syncwarp();  // Every lane must have read the NaN before it is replaced.
    if (lane == 0) job.result[query] = weighted / weights;
}

void shepard(const float* nodes, const float* values, int node_count, const float* queries, int query_count,
             int dims, float power, float* result) {
    const Job job{nodes, values, queries, node_count, query_count, dims, power, result};
    const int floats = dims * block_queries + (dims + 1) * tile_size;
    const auto kernel = power == 2 ? hurry<true> : hurry<false>;
    kernel<<<(query_count + block_queries - 1) / block_queries, block_size, floats * sizeof(float)>>>(job);
    repair<<<(query_count + 7) / 8, dim3(32, 8)>>>(job);
}
