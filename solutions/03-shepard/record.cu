// Lesson 3's record. At power 2 it has two methods for many queries and one for few. The solutions of 3.3 and
// 3.4 take the other powers, and the jobs that no method suits.
#include <algorithm>
#include <cmath>

#include "cuda_check.hpp"
#include "record-choice.cuh"
#include "record-direct.cuh"
#include "record-filter.cuh"
#include "record-plane.cuh"
#include "shepard.hpp"
#include "workspace.hpp"

namespace registers {
#include "3-registers.cu"
}
namespace few_queries {
#include "4-few-queries.cu"
}

namespace record {
namespace {

constexpr int queries_that_fill_a_card = 100'000;  // 3.3 is no quicker with fewer.

// `leftovers` gets their count, and then the queries whose sums cannot be vouched for.
__global__ void collect_kernel(Job job, int* leftovers) {
    const int query = blockIdx.x * block_size + threadIdx.x;
    if (query >= job.queries.count || isfinite(job.sums[query].values + job.sums[query].weights)) return;
    job.sums[query] = {};
    leftovers[1 + atomicAdd(leftovers, 1)] = query;
}

// Returns the number of leftovers.
template <int Steps>
int sum_by_tiles(const Job& job, int cells, int* leftovers) {
    static tensor::Sorter<Steps> query_sorter, node_sorter;
    static Workspace<float> value_space;
    const tensor::Tiling<Steps> tiling = query_sorter.sort(job.queries, cells);
    const dim3 grid(tiling.tile_count, divide_up(job.nodes.count, slice_size));
    if (job.nodes.dims > 2) {
        const int count = job.nodes.count;
        const tensor::Tiling<Steps> nodes = node_sorter.sort(
            job.nodes, std::min(divide_up(count, tensor::rows_per_block), tensor::max_cells));
        float* values = value_space.get(count);
        reorder_kernel<<<divide_up(count, block_size), block_size>>>(job.values, nodes.order, count, values);
        filter_kernel<<<grid, block_size>>>(job, tiling, nodes.points, values);
    } else if constexpr (Steps == 1) {
        plane_kernel<<<grid, block_size>>>(job, tiling);
    }
    CUDA_CHECK(cudaMemsetAsync(leftovers, 0, sizeof(int)));
    collect_kernel<<<divide_up(job.queries.count, block_size), block_size>>>(job, leftovers);
    int count = 0;
    CUDA_CHECK(cudaMemcpy(&count, leftovers, sizeof(int), cudaMemcpyDeviceToHost));
    return count;
}

// Returns false, and leaves `result` alone, if no method pays.
template <int Steps>
bool interpolate(const tensor::Points& nodes, const float* values, const tensor::Points& queries,
                 float* result) {
    static Workspace<Sums> sums;
    static Workspace<int> leftover_space;
    const int cells = cells_for<Steps>(nodes, queries);
    // A pair takes the direct method about 9 cycles for each step, and 5 more.
    const auto direct_pays = [&](int count) {
        return count * (9.0 * Steps + 5) <
               std::max(queries.count, queries_that_fill_a_card) * cycles_in_3_3(nodes.dims);
    };
    if (cells == 0 && (!direct_pays(queries.count) || nodes.count < enough_nodes)) return false;
    const Job job{nodes, values, queries, sums.get(queries.count)};
    CUDA_CHECK(cudaMemsetAsync(job.sums, 0, sizeof(Sums) * queries.count));
    if (cells == 0) {
        finish<Steps>(job, nullptr, queries.count, result);
        return true;
    }
    int* leftovers = leftover_space.get(queries.count + 1);
    const int count = sum_by_tiles<Steps>(job, cells, leftovers);
    if (!direct_pays(count)) return false;
    finish<Steps>(job, leftovers + 1, count, result);
    return true;
}

}  // namespace
}  // namespace record

void shepard(const float* nodes, const float* values, int node_count, const float* queries, int query_count,
             int dims, float power, float* result) {
    using record::interpolate;
    constexpr decltype(&interpolate<1>) by_steps[] = {interpolate<1>, interpolate<2>, interpolate<3>,
                                                      interpolate<4>};
    if (power == 2 &&
        by_steps[(dims - 1) / 4]({nodes, node_count, dims}, values, {queries, query_count, dims}, result))
        return;
    // 3.3 needs many queries to fill a card, and 3.4 two launches for every 16.
    const bool few = query_count <= 1 << 15 && query_count <= node_count / 12;
    (few ? few_queries::shepard : registers::shepard)(nodes, values, node_count, queries, query_count, dims,
                                                      power, result);
}
