// Lesson 4's record. An iteration is two launches: one moves the centroids, and one passes over the points.
// There is a pass for few clusters and one for many. The second needs tensor cores, and on older cards 4.4
// takes its jobs.
#include <algorithm>

#include "cuda_check.hpp"
#include "kmeans.hpp"
#include "record-few.cuh"
#include "record-many.cuh"
#include "workspace.hpp"

namespace fused {
#include "4-fused.cu"
}

namespace record {
namespace {

constexpr int passes_at_once = 8;  // Waiting for the card after each one would leave it idle.
constexpr int max_few_blocks = 1024;

// A quad for each centroid: moves it to its mean, clears its totals, and stores it as the passes want it.
template <int Steps>
__global__ void move_kernel(Pass<Steps> pass, float* centroids) {
    if (!pass.is_needed()) return;
    const int dims = pass.points.dims;
    const int c = blockIdx.x * tensor::group_size + threadIdx.x / 4;
    const auto total = [&](int column) {
        double sum = 0;
        for (int copy = 0; copy < pass.copies; ++copy) sum += pass.row_of_totals(copy, c)[column];
        return sum;
    };
    const double count = c < pass.k && pass.number > 0 ? total(dims) : 0;
    float x[Steps] = {};
#pragma unroll
    for (int step = 0; step < Steps; ++step) {
        const int d = 4 * step + lane() % 4;
        if (c < pass.k && d < dims) {
            if (count > 0) centroids[c * dims + d] = static_cast<float>(total(d) / count);
            x[step] = centroids[c * dims + d];
        }
        if (c < pass.k) pass.centroids[c].x[d] = x[step];
    }
    __syncwarp();  // Every lane of the quad must have read the count.
    for (int copy = 0; c < pass.k && copy < pass.copies; ++copy) {
        for (int d = lane() % 4; d <= dims; d += 4) pass.row_of_totals(copy, c)[d] = 0;
    }
    tensor::Framed<Steps> point(x, *pass.frame);
    if (c >= pass.k) point.norm = INFINITY;  // It only fills up the group.
    store_column(pass.groups[blockIdx.x], point);
}

template <int Steps>
void launch(const Pass<Steps>& pass, float* centroids) {
    const int n = pass.points.count;
    move_kernel<<<tensor::divide_up(pass.k, tensor::group_size), block_size>>>(pass, centroids);
    if (pass.k <= few_clusters && !always_filters) {
        const int blocks = std::min(tensor::divide_up(n, few_points_per_block), max_few_blocks);
        few_kernel<<<blocks, block_size, sizeof(float) * pass.k * block_size>>>(pass);
    } else {
        many_kernel<<<tensor::divide_up(n, rows_per_block), block_size>>>(pass);
    }
    CUDA_CHECK(cudaGetLastError());
}

template <int Steps>
int iterate(const tensor::Points& points, float* centroids, int k, int max_iterations, int* labels) {
    static Workspace<Point<Steps>> padded;
    static Workspace<tensor::Group<Steps>> groups;
    static Workspace<tensor::Frame> frames;
    static Workspace<double> totals;
    static Workspace<int> flags;
    tensor::Frame* frame = frames.get(1);
    Pass<Steps> pass{points, labels, k, padded.get(k), groups.get(tensor::divide_up(k, tensor::group_size)),
                     frame};
    pass.copies = std::min(kmeans_max_k / k, 8);
    pass.totals = totals.get(pass.copies * k * (points.dims + 1));
    pass.changed = flags.get(max_iterations + 1);
    CUDA_CHECK(cudaMemsetAsync(pass.changed, 0, sizeof(int) * (max_iterations + 1)));
    tensor::frame_kernel<<<1, 32 * tensor::max_dims>>>(points, frame);

    for (int first = 0; first <= max_iterations; first += passes_at_once) {
        const int count = std::min(passes_at_once, max_iterations + 1 - first);
        for (pass.number = first; pass.number < first + count; ++pass.number) {
            pass.updates = pass.number < max_iterations;
            launch(pass, centroids);
        }
        int changed[passes_at_once];
        CUDA_CHECK(cudaMemcpy(changed, pass.changed + first, sizeof(int) * count, cudaMemcpyDeviceToHost));
        const int changes = static_cast<int>(std::count(changed, changed + count, 1));
        if (changes < count) return first + changes;
    }
    return max_iterations;
}

}  // namespace
}  // namespace record

int kmeans(const float* points, int n, int dims, float* centroids, int k, int max_iterations, int* labels) {
    using namespace record;
    if (k > few_clusters && !always_filters && !tensor::has_tensor_cores())
        return fused::kmeans(points, n, dims, centroids, k, max_iterations, labels);
    constexpr decltype(&iterate<1>) by_steps[] = {iterate<1>, iterate<2>, iterate<3>, iterate<4>};
    return by_steps[(dims - 1) / 4]({points, n, dims, static_cast<std::size_t>(dims)}, centroids, k,
                                    max_iterations, labels);
}
