// Small grid-stride kernels, one of which compares the new labels with the old and counts the differences.
// Exercise: 4.3
// Verdict: passed
#include <algorithm>

#include "kmeans.hpp"
#include "workspace.hpp"

constexpr int block_size = 256;

__device__ int first_item() {
    return blockIdx.x * block_size + threadIdx.x;
}

__global__ void assign(const float* points, int n, int dims, const float* centroids, int k, int* labels) {
    for (int i = first_item(); i < n; i += gridDim.x * block_size) {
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
        labels[i] = label;
    }
}

__global__ void compare(const int* before, const int* after, int n, int* changes) {
    int count = 0;
    for (int i = first_item(); i < n; i += gridDim.x * block_size) count += before[i] != after[i];
    for (int step = 16; step > 0; step /= 2) count += __shfl_down_sync(~0U, count, step);
    if (threadIdx.x % 32 == 0 && count > 0) atomicAdd(changes, count);
}

// The first `rows` clusters have private rows. The others go straight to the totals.
__global__ void add(const float* points, int n, int dims, const int* labels, int rows, double* totals) {
    extern __shared__ float table[];
    for (int j = threadIdx.x; j < rows * (dims + 1); j += block_size) table[j] = 0;
    __syncthreads();
    for (int i = first_item(); i < n; i += gridDim.x * block_size) {
        const int label = labels[i];
        for (int d = 0; d <= dims; ++d) {
            const float x = d < dims ? points[i * dims + d] : 1;
            if (label < rows) {
                atomicAdd(&table[label * (dims + 1) + d], x);
            } else {
                atomicAdd(&totals[label * (dims + 1) + d], x);
            }
        }
    }
    __syncthreads();
    for (int j = threadIdx.x; j < rows * (dims + 1); j += block_size) atomicAdd(&totals[j], table[j]);
}

__global__ void divide(const double* totals, int dims, float* centroids) {
    const double* row = totals + blockIdx.x * (dims + 1);
    if (row[dims] > 0) centroids[blockIdx.x * dims + threadIdx.x] = row[threadIdx.x] / row[dims];
}

int kmeans(const float* points, int n, int dims, float* centroids, int k, int max_iterations, int* labels) {
    static Workspace<double> totals_space;
    static Workspace<int> label_space;
    double* totals = totals_space.get(k * (dims + 1));
    int* before = label_space.get(n + 1);
    int* device_changes = before + n;
    const int blocks = std::min(n / block_size + 1, 1024), rows = std::min(k, 512);

    assign<<<blocks, block_size>>>(points, n, dims, centroids, k, labels);
    int updates = 0;
    for (int changes = n; changes > 0 && updates < max_iterations; ++updates) {
        CUDA_CHECK(cudaMemset(totals, 0, sizeof(double) * k * (dims + 1)));
        add<<<blocks, block_size, sizeof(float) * rows*(dims + 1)>>>(points, n, dims, labels, rows, totals);
        divide<<<k, dims>>>(totals, dims, centroids);
        CUDA_CHECK(cudaMemcpy(before, labels, sizeof(int) * n, cudaMemcpyDeviceToDevice));
        assign<<<blocks, block_size>>>(points, n, dims, centroids, k, labels);
        CUDA_CHECK(cudaMemset(device_changes, 0, sizeof(int)));
        compare<<<blocks, block_size>>>(before, labels, n, device_changes);
        CUDA_CHECK(cudaMemcpy(&changes, device_changes, sizeof(int), cudaMemcpyDeviceToHost));
    }
    return updates;
}
