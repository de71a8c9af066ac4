// Lesson 3's record. At power 2 it has a method for many queries and one for few. The solutions of 3.3 and
// 3.4 take the other powers, and the jobs that neither method suits.
#include <algorithm>
#include <cmath>

#include "cuda_check.hpp"
#include "record-direct.cuh"
#include "record-filter.cuh"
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

using tensor::always_filters;

// Fewer nodes leave the filter too little tolerance, and the direct method's threads too little to do.
constexpr int enough_nodes = 1 << 11;
constexpr int queries_that_fill_a_card = 1 << 17;  // In 3.3.

bool worth_a_trial(int node_count, int query_count) {
    if (always_filters) return node_count >= group_size;
    return node_count >= enough_nodes && query_count >= trial_queries &&
           1.0 * node_count * query_count >= 0x1p30 && tensor::has_tensor_cores();
}

// Returns false, and leaves `result` alone, if neither method pays.
template <int Steps>
bool interpolate(const tensor::Points& nodes, const float* values, const tensor::Points& queries,
                 float* result) {
    static Workspace<tensor::Frame> frame;
    static Workspace<Sums> sums;
    static Workspace<int> leftovers;
    static Workspace<tensor::Group<Steps>> packed;
    const bool tries_filter = worth_a_trial(nodes.count, queries.count);
    const bool direct_pays = nodes.count >= enough_nodes && queries.count < queries_that_fill_a_card;
    if (!tries_filter && !direct_pays) return false;
    const Job job{
        nodes, values, queries, frame.get(1), sums.get(queries.count), leftovers.get(queries.count + 1)};

    if (tries_filter) {
        const int group_count = nodes.count / group_size;
        tensor::Group<Steps>* groups = packed.get(group_count);
        tensor::frame_kernel<<<1, 32 * tensor::max_dims>>>(nodes, job.frame);
        pack_kernel<<<group_count, block_size>>>(job, groups);
        if (always_filters || filter_pays(job, groups)) {
            finish<Steps>(job, job.leftovers + 1, filter(job, groups), group_count * group_size, result);
            return true;
        }
    }
    if (!direct_pays) return false;
    CUDA_CHECK(cudaMemsetAsync(job.sums, 0, sizeof(Sums) * queries.count));
    finish<Steps>(job, nullptr, queries.count, nodes.count, result);
    return true;
}

}  // namespace
}  // namespace record

void shepard(const float* nodes, const float* values, int node_count, const float* queries, int query_count,
             int dims, float power, float* result) {
    using record::interpolate;
    constexpr decltype(&interpolate<1>) by_steps[] = {interpolate<1>, interpolate<2>, interpolate<3>,
                                                      interpolate<4>};
    const auto pitch = static_cast<std::size_t>(dims);
    if (power == 2 && by_steps[(dims - 1) / 4]({nodes, node_count, dims, pitch}, values,
                                               {queries, query_count, dims, pitch}, result))
        return;
    // 3.3 needs many queries to fill a card, and 3.4 two launches for every 16.
    const bool few = query_count <= 1 << 15 && query_count <= node_count / 12;
    (few ? few_queries::shepard : registers::shepard)(nodes, values, node_count, queries, query_count, dims,
                                                      power, result);
}
