// The card decides when to stop, and the host looks only every third turn. A block sums one coordinate,
// so its private table fits for any k.
// Exercise: 4.3
// Verdict: passed
#include "cuda_check.hpp"
#include "kmeans.hpp"

constexpr int block_size = 128, block_points = 4096;

struct Progress {
    int updates, changed, finished;
};

__device__ Progress progress;
__device__ double totals[kmeans_max_dims + 1][kmeans_max_k];  // Row `dims` holds the counts.

__global__ void assign(const float* points, int n, int dims, const float* centroids, int k, int* labels) {
    const int i = blockIdx.x * block_size + threadIdx.x;
    if (progress.finished || i >= n) return;  // A thread that has returned holds up no barrier.
    float least = INFINITY;
    int label = 0;
    for (int c = 0; c < k; ++c) {
        float squared = 0;
        for (int d = 0; d < dims; ++d) {
            const float difference = points[i * dims + d] - centroids[c * dims + d];
            squared += difference * difference;
        }
        if (squared < least) least = squared, label = c;
    }
    const bool changed = progress.updates == 0 || labels[i] != label;
    labels[i] = label;
    if (__syncthreads_or(changed) && threadIdx.x == 0) atomicExch(&progress.changed, 1);
}

__global__ void decide(int max_iterations) {
    if (progress.changed && progress.updates < max_iterations) {
        ++progress.updates;
    } else {
        progress.finished = 1;
    }
    progress.changed = 0;
}

__global__ void clear() {
    totals[threadIdx.x][blockIdx.x] = 0;
}

__global__ void add(const float* points, int n, int dims, const int* labels, int k) {
    __shared__ float sums[kmeans_max_k];
    if (progress.finished) return;
    const int d = blockIdx.y, first = blockIdx.x * block_points, end = min(first + block_points, n);
    for (int c = threadIdx.x; c < k; c += block_size) sums[c] = 0;
    __syncthreads();
    for (int i = first + threadIdx.x; i < end; i += block_size) {
        atomicAdd(&sums[labels[i]], d < dims ? points[i * dims + d] : 1);
    }
    __syncthreads();
    for (int c = threadIdx.x; c < k; c += block_size) atomicAdd(&totals[d][c], sums[c]);
}

// Once the loop has finished, every count stays 0 and nothing moves.
__global__ void divide(int dims, float* centroids) {
    const int c = blockIdx.x, d = threadIdx.x;
    if (totals[dims][c] > 0) centroids[c * dims + d] = totals[d][c] / totals[dims][c];
}

int kmeans(const float* points, int n, int dims, float* centroids, int k, int max_iterations, int* labels) {
    Progress seen{};
    CUDA_CHECK(cudaMemcpyToSymbol(progress, &seen, sizeof seen));
    while (!seen.finished) {
        for (int turn = 0; turn < 3; ++turn) {
            assign<<<(n + block_size - 1) / block_size, block_size>>>(points, n, dims, centroids, k, labels);
            decide<<<1, 1>>>(max_iterations);
            clear<<<k, dims + 1>>>();
            add<<<dim3((n + block_points - 1) / block_points, dims + 1), block_size>>>(points, n, dims,
                                                                                       labels, k);
            divide<<<k, dims>>>(dims, centroids);
        }
        CUDA_CHECK(cudaMemcpyFromSymbol(&seen, progress, sizeof seen));
    }
    return seen.updates;
}
