// Dynamic shared memory holds queries in rows of odd length, which avoids bank conflicts with no transposing.
// Exercise: 3.2
// Verdict: passed
#include "shepard.hpp"

constexpr int block_size = 64, tile_size = 48;

__global__ void interpolate(const float* nodes, const float* values, int node_count, const float* queries,
                            int query_count, int dims, float power, float* result) {
    extern __shared__ float rows[];
    const int pitch = dims | 1;
    float* tile = rows + block_size * pitch;
    float* tile_values = tile + tile_size * dims;

    const int t = threadIdx.x, first_query = blockIdx.x * block_size;
    const int own_queries = min(block_size, query_count - first_query);
    for (int i = t; i < own_queries * dims; i += block_size) {
        rows[i / dims * pitch + i % dims] = queries[first_query * dims + i];
    }

    float weights = 0, weighted = 0, hits = 0, hit_values = 0;
    for (int first = 0; first < node_count; first += tile_size) {
        const int count = min(tile_size, node_count - first);
        for (int i = t; i < count * dims; i += block_size) tile[i] = nodes[first * dims + i];
        if (t < count) tile_values[t] = values[first + t];
        __syncthreads();
        for (int j = 0; j < count && t < own_queries; ++j) {
            float squared = 0;
            for (int d = 0; d < dims; ++d) {
                const float difference = rows[t * pitch + d] - tile[j * dims + d];
                squared = fmaf(difference, difference, squared);
            }
            if (squared > 0) {
                const float weight = __powf(squared, -power / 2);
                weights += weight;
                weighted += weight * tile_values[j];
            } else {
                hits += 1;
                hit_values += tile_values[j];
            }
        }
        __syncthreads();
    }
    if (t < own_queries) result[first_query + t] = hits > 0 ? hit_values / hits : weighted / weights;
}

void shepard(const float* nodes, const float* values, int node_count, const float* queries, int query_count,
             int dims, float power, float* result) {
    const int blocks = (query_count + block_size - 1) / block_size;
    const int floats = block_size * (dims | 1) + tile_size * (dims + 1);
    interpolate<<<blocks, block_size, floats * sizeof(float)>>>(nodes, values, node_count, queries,
                                                                query_count, dims, power, result);
}
