// A thread a coordinate, private tables of doubles in dynamic shared memory, and a grid sized to the card.
// Exercise: 4.2
// Verdict: passed
#include <algorithm>

#include "kmeans.hpp"
#include "workspace.hpp"

// threadIdx.x is a column of the table, whose last one counts. threadIdx.y picks the point.
__device__ void add_points(const float* points, int n, int dims, const int* labels, double* table) {
    const int d = threadIdx.x;
    for (int i = blockIdx.x * blockDim.y + threadIdx.y; i < n; i += gridDim.x * blockDim.y) {
        atomicAdd(&table[labels[i] * (dims + 1) + d], d < dims ? points[i * dims + d] : 1.0);
    }
}

__global__ void add_directly(const float* points, int n, int dims, const int* labels, double* totals) {
    add_points(points, n, dims, labels, totals);
}

__global__ void add_privately(const float* points, int n, int dims, const int* labels, int k,
                              double* totals) {
    extern __shared__ double table[];
    for (int c = threadIdx.y; c < k; c += blockDim.y) table[c * blockDim.x + threadIdx.x] = 0;
    __syncthreads();
    add_points(points, n, dims, labels, table);
    __syncthreads();
    for (int c = threadIdx.y; c < k; c += blockDim.y) {
        atomicAdd(&totals[c * blockDim.x + threadIdx.x], table[c * blockDim.x + threadIdx.x]);
    }
}

__global__ void take_means(const double* totals, int dims, float* centroids) {
    const double* row = totals + blockIdx.x * (dims + 1);
    if (row[dims] > 0) centroids[blockIdx.x * dims + threadIdx.x] = row[threadIdx.x] / row[dims];
}

void kmeans_update(const float* points, int n, int dims, const int* labels, int k, float* centroids) {
    static Workspace<double> space;
    int multiprocessors = 0;
    CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
    const int blocks = std::min(n / 1024 + 1, 8 * multiprocessors);
    const dim3 block(dims + 1, 256 / (dims + 1));

    const std::size_t bytes = sizeof(double) * k * (dims + 1);
    double* totals = space.get(k * (dims + 1));
    CUDA_CHECK(cudaMemsetAsync(totals, 0, bytes));
    if (bytes <= 48 * 1024) {
        add_privately<<<blocks, block, bytes>>>(points, n, dims, labels, k, totals);
    } else {
        add_directly<<<blocks, block>>>(points, n, dims, labels, totals);
    }
    take_means<<<k, dims>>>(totals, dims, centroids);
}
