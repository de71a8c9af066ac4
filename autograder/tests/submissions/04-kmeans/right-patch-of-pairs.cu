// As in a matrix product, a thread keeps 4 x 8 squared distances in registers, so dims needs no template.
// The points stay in dynamic shared memory until they are added up. The flag is copied to pinned memory.
// Exercise: 4.4
// Verdict: passed
#include "kmeans.hpp"
#include "workspace.hpp"

constexpr int block_size = 128, block_points = 4 * block_size, tile_size = block_size;
constexpr int pitch = block_points + 4;  // The padding spreads a point's coordinates over the banks.

template <int Count>
struct alignas(16) Floats {
    float at[Count];
};

__global__ void assign_and_add(const float* points, int n, int dims, const float* centroids, int k,
                               int* labels, double* totals, int* changed) {
    extern __shared__ __align__(16) float own[];  // The points and the tile have a row for each coordinate.
    __shared__ int own_labels[block_points];
    float* tile = own + dims * pitch;
    const int t = threadIdx.x, first_point = blockIdx.x * block_points;
    const int own_count = min(block_points, n - first_point);
    for (int j = t; j < block_points * dims; j += block_size) {
        own[j % dims * pitch + j / dims] = j < own_count * dims ? points[first_point * dims + j] : 0;
    }

    float least[4] = {INFINITY, INFINITY, INFINITY, INFINITY};
    int label[4] = {};
    for (int first = 0; first < k; first += tile_size) {
        for (int d = 0; d < dims; ++d) {  // A spare centroid is infinitely far away.
            tile[d * tile_size + t] = first + t < k ? centroids[(first + t) * dims + d] : INFINITY;
        }
        __syncthreads();
        for (int c = 0; c < min(tile_size, k - first); c += 8) {
            float squared[4][8] = {};
            for (int d = 0; d < dims; ++d) {
                const auto four = *reinterpret_cast<const Floats<4>*>(own + d * pitch + 4 * t);
                const auto eight = *reinterpret_cast<const Floats<8>*>(tile + d * tile_size + c);
#pragma unroll
                for (int pair = 0; pair < 32; ++pair) {
                    const float difference = four.at[pair / 8] - eight.at[pair % 8];
                    squared[pair / 8][pair % 8] += difference * difference;
                }
            }
#pragma unroll
            for (int pair = 0; pair < 32; ++pair) {
                const int q = pair / 8, member = pair % 8;
                if (squared[q][member] < least[q])
                    least[q] = squared[q][member], label[q] = first + c + member;
            }
        }
        __syncthreads();
    }

#pragma unroll
    for (int q = 0; q < 4; ++q) own_labels[4 * t + q] = label[q];
    __syncthreads();
    bool differs = false;
    for (int i = t; i < own_count; i += block_size) {
        differs |= labels[first_point + i] != own_labels[i];
        labels[first_point + i] = own_labels[i];
    }
    for (int j = t; j < own_count * (dims + 1); j += block_size) {
        const int i = j / (dims + 1), d = j % (dims + 1);
        atomicAdd(&totals[own_labels[i] * (dims + 1) + d], d < dims ? own[d * pitch + i] : 1.0);
    }
    if (__syncthreads_or(differs) && t == 0) *changed = 1;
}

__global__ void divide(const double* totals, int dims, float* centroids) {
    const double* row = totals + blockIdx.x * (dims + 1);
    if (row[dims] > 0) centroids[blockIdx.x * dims + threadIdx.x] = row[threadIdx.x] / row[dims];
}

int kmeans(const float* points, int n, int dims, float* centroids, int k, int max_iterations, int* labels) {
    static Workspace<double> totals_space;
    static Workspace<int> flag_space;
    static int* seen = nullptr;
    if (seen == nullptr) CUDA_CHECK(cudaMallocHost(&seen, sizeof(int)));
    double* totals = totals_space.get(k * (dims + 1));
    int* changed = flag_space.get(1);
    const int blocks = (n + block_points - 1) / block_points;
    const std::size_t bytes = sizeof(float) * dims * (pitch + tile_size);

    CUDA_CHECK(cudaMemsetAsync(labels, 0xFF, sizeof(int) * n));
    for (int updates = 0;; ++updates) {
        CUDA_CHECK(cudaMemsetAsync(totals, 0, sizeof(double) * k * (dims + 1)));
        CUDA_CHECK(cudaMemsetAsync(changed, 0, sizeof(int)));
        assign_and_add<<<blocks, block_size, bytes>>>(points, n, dims, centroids, k, labels, totals, changed);
        CUDA_CHECK(cudaMemcpyAsync(seen, changed, sizeof(int), cudaMemcpyDeviceToHost));
        CUDA_CHECK(cudaStreamSynchronize(nullptr));
        if (*seen == 0 || updates == max_iterations) return updates;
        divide<<<k, dims>>>(totals, dims, centroids);
    }
}
