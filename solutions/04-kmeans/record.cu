// Lesson 4's record. An iteration moves the centroids, and then passes over the points. There is a pass for
// few clusters and one for many. The second needs tensor cores, and may sort the points. 4.4 takes its jobs
// on older cards, and where the loop is too short to repay a sort.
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
constexpr int centroids_per_block = block_size / 4;

// A quad for each centroid: moves it to its mean, clears its totals, and stores it as the passes want it.
template <int Steps>
__global__ void move_kernel(Pass<Steps> pass, float* centroids) {
    if (!pass.is_needed()) return;
    const int dims = pass.points.dims;
    const int c = blockIdx.x * centroids_per_block + threadIdx.x / 4;
    const auto total = [&](int column) {
        double sum = 0;
        for (int copy = 0; copy < pass.copies; ++copy) sum += pass.row_of_totals(copy, c)[column];
        return sum;
    };
    const double count = c < pass.k && pass.number > 0 ? total(dims) : 0;
    for (int d = lane() % 4; c < pass.k && d < 4 * Steps; d += 4) {
        if (d < dims && count > 0) centroids[c * dims + d] = static_cast<float>(total(d) / count);
        pass.centroids[c].x[d] = d < dims ? centroids[c * dims + d] : 0;
    }
    __syncwarp();  // Every lane of the quad must have read the count.
    for (int copy = 0; c < pass.k && copy < pass.copies; ++copy) {
        for (int d = lane() % 4; d <= dims; d += 4) pass.row_of_totals(copy, c)[d] = 0;
    }
}

template <int Steps>
void launch(const Pass<Steps>& pass, float* centroids, ManyClusters<Steps>& many) {
    move_kernel<<<tensor::divide_up(pass.k, centroids_per_block), block_size>>>(pass, centroids);
    if (pass.k > few_clusters || always_filters) {
        many.launch(pass, centroids, pass.number % passes_at_once == 0);
    } else {
        const int blocks =
            std::min(tensor::divide_up(pass.points.count, few_points_per_block), max_few_blocks);
        few_kernel<<<blocks, block_size, sizeof(float) * pass.k * block_size>>>(pass);
    }
    CUDA_CHECK(cudaGetLastError());
}

template <int Steps>
int iterate(const tensor::Points& points, float* centroids, int k, int max_iterations, int* labels) {
    static Workspace<Point<Steps>> padded;
    static Workspace<double> totals;
    static Workspace<int> flags;
    Pass<Steps> pass{points, labels, k, padded.get(k)};
    pass.copies = std::min(kmeans_max_k / k, 8);
    pass.totals = totals.get(pass.copies * k * (points.dims + 1));
    pass.changed = flags.get(max_iterations + 1);
    CUDA_CHECK(cudaMemsetAsync(pass.changed, 0, sizeof(int) * (max_iterations + 1)));
    ManyClusters<Steps> many;

    for (int first = 0; first <= max_iterations; first += passes_at_once) {
        const int count = std::min(passes_at_once, max_iterations + 1 - first);
        for (pass.number = first; pass.number < first + count; ++pass.number) {
            pass.updates = pass.number < max_iterations;
            launch(pass, centroids, many);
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
    // A sort has a cost for each point, and a fixed one. Here a pass of 4.4 has a fixed cost of 5e8 terms.
    const int passes = max_iterations + 1;
    const bool repays_the_sort = passes * k * dims >= 1 << 12 && passes * (5e8 + 1.0 * n * k * dims) >= 3e9;
    if (k > few_clusters && !always_filters && !(repays_the_sort && tensor::has_tensor_cores()))
        return fused::kmeans(points, n, dims, centroids, k, max_iterations, labels);
    constexpr decltype(&iterate<1>) by_steps[] = {iterate<1>, iterate<2>, iterate<3>, iterate<4>};
    return by_steps[(dims - 1) / 4]({points, n, dims}, centroids, k, max_iterations, labels);
}
