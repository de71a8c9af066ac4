// The centroids pass through constant memory in batches, and each launch improves on the stored answers.
// Exercise: 4.1
// Verdict: passed
#include <algorithm>

#include "cuda_check.hpp"
#include "kmeans.hpp"

constexpr int batch_size = 200;

__constant__ float batch[batch_size * kmeans_max_dims];

__global__ void improve(const float* points, int n, int dims, int first, int count, int* labels,
                        float* least) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float best = first == 0 ? INFINITY : least[i];
    int winner = -1;
    for (int c = 0; c < count; ++c) {
        float squared = 0;
        for (int d = dims - 1; d >= 0; --d) {
            const float difference = batch[c * dims + d] - points[i * dims + d];
            squared = fmaf(difference, difference, squared);
        }
        if (squared < best) winner = c;
        best = fminf(best, squared);
    }
    if (winner < 0) return;
    labels[i] = first + winner;
    least[i] = best;
}

void kmeans_assign(const float* points, int n, int dims, const float* centroids, int k, int* labels,
                   float* squared_distances) {
    for (int first = 0; first < k; first += batch_size) {
        const int count = std::min(batch_size, k - first);
        CUDA_CHECK(cudaMemcpyToSymbol(batch, centroids + first * dims, sizeof(float) * count * dims, 0,
                                      cudaMemcpyDeviceToDevice));
        improve<<<(n + 1023) / 1024, 1024>>>(points, n, dims, first, count, labels, squared_distances);
    }
}
