// Whether a job repays sorting its queries into tiles.
#pragma once

#include <algorithm>

#include "cuda_check.hpp"
#include "point_tiles.cuh"
#include "record-direct.cuh"
#include "workspace.hpp"

namespace record {

constexpr int enough_nodes = 1 << 11;  // Fewer leave the direct method's threads too little to do.

// For a pair, roughly.
inline double cycles_in_3_3(int dims) {
    return 2.0 * dims + 4;
}

// One block. Counts, in a sample, the pairs of a query and a node that are too near for any frame that also
// holds the query's far nodes. Hits are left out, since 3.3 is slower still with those.
template <int Steps>
__global__ void trial_kernel(tensor::Points nodes, tensor::Points queries, int* count) {
    __shared__ Point<Steps> sample[block_size];
    sample[threadIdx.x] = nodes.padded<Steps>(tensor::drawn(threadIdx.x, nodes.count));
    const Point<Steps> query = queries.padded<Steps>(tensor::drawn(block_size + threadIdx.x, queries.count));
    __syncthreads();         // Every thread is about to read all the nodes.
    float farthest[2] = {};  // In each half of them, so that one wild node does not count.
#pragma unroll 8
    for (int i = 0; i < block_size; ++i)
        farthest[i % 2] = fmaxf(farthest[i % 2], squared_distance(query, sample[i]));
    const float limit = 0x1p-24f * fminf(farthest[0], farthest[1]);
    float near = 0;
#pragma unroll 8
    for (const Point<Steps>& node : sample) {
        const float squared = squared_distance(query, node);
        near += squared > 0 && squared < limit ? 1 : 0;
    }
    near = tensor::block_sum(near);
    if (threadIdx.x == 0) *count = static_cast<int>(near);
}

// Whether repairs would eat up what the filter gains, as in a few clusters that are tiny beside their gaps.
template <int Steps>
bool is_too_crowded(const tensor::Points& nodes, const tensor::Points& queries) {
    static Workspace<int> counter;
    trial_kernel<Steps><<<1, block_size>>>(nodes, queries, counter.get(1));
    int near = 0;
    CUDA_CHECK(cudaMemcpy(&near, counter.get(1), sizeof(int), cudaMemcpyDeviceToHost));
    // A near pair costs about three times what it does in 3.3, with the far ones in its batch.
    const double saved = 1 - (5 + 2.4 * Steps) / cycles_in_3_3(nodes.dims);
    return 3.0 * near > saved * block_size * block_size;
}

// Returns the cells for the queries' tiles, or 0 if sorting them would not pay.
template <int Steps>
int cells_for(const tensor::Points& nodes, const tensor::Points& queries) {
    const int query_count = queries.count;
    const int cells = std::min({query_count / tensor::rows_per_block, nodes.count / 16, tensor::max_cells});
    if (tensor::always_filters) return std::max(cells, 1);
    // Fewer nodes leave the filter too little tolerance. In a plane, few nodes are far from a larger cell.
    const bool suits = nodes.dims > 2 ? nodes.count >= 4 * enough_nodes : cells == tensor::max_cells;
    if (!suits || 1.0 * nodes.count * query_count < 0x1p31 || !tensor::has_tensor_cores()) return 0;
    return nodes.dims > 2 && is_too_crowded<Steps>(nodes, queries) ? 0 : cells;
}

}  // namespace record
