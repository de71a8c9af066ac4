// A thread for each point. The greater root wins, a failed atomicCAS says where to go on, and the scratch
// memory is allocated in every call.
// Exercise: 5.3
// Verdict: passed
#include "cuda_check.hpp"
#include "dbscan.hpp"

constexpr int block_size = 64;

struct Cloud {
    const float* points;
    int n, dims;
    float limit;
};

__device__ bool adjacent(const Cloud& cloud, const float* own, int j) {
    float squared = 0;
    for (int d = 0; d < cloud.dims && squared <= cloud.limit; ++d) {
        const float difference = own[d * block_size] - cloud.points[j * cloud.dims + d];
        squared += difference * difference;
    }
    return squared <= cloud.limit;
}

// Copies point i to this thread's column of shared memory.
__device__ const float* fetch(const Cloud& cloud, int i) {
    __shared__ float columns[dbscan_max_dims * block_size];
    for (int d = 0; d < cloud.dims; ++d)
        columns[d * block_size + threadIdx.x] = cloud.points[i * cloud.dims + d];
    return columns + threadIdx.x;
}

// Path splitting: every point on the way is handed to its grandparent.
__device__ int root_of(volatile int* parent, int i) {
    for (int above = parent[i]; above != i; i = above, above = parent[i]) {
        const int higher = parent[above];
        if (higher != above) parent[i] = higher;
    }
    return i;
}

__device__ int unite(int* parent, int a, int b) {
    for (a = root_of(parent, a), b = root_of(parent, b); a != b;) {
        const int low = min(a, b), high = max(a, b);
        const int old = atomicCAS(&parent[low], low, high);
        if (old == low) return high;
        a = root_of(parent, old);
        b = high;
    }
    return a;
}

__global__ void find_cores(Cloud cloud, int min_points, bool* core, int* parent) {
    const int i = blockIdx.x * block_size + threadIdx.x;
    if (i >= cloud.n) return;
    const float* own = fetch(cloud, i);
    for (int j = 0; j < cloud.n && min_points > 0; ++j) min_points -= adjacent(cloud, own, j);
    core[i] = min_points == 0;
    parent[i] = i;
}

// A core point joins its earlier core neighbours. Each point leaves a core point of its cluster in `labels`.
__global__ void join(Cloud cloud, const bool* core, int* parent, int* labels) {
    const int i = blockIdx.x * block_size + threadIdx.x;
    if (i >= cloud.n) return;
    const float* own = fetch(cloud, i);
    const bool is_core = core[i];
    int anchor = is_core ? i : dbscan_noise;
    for (int j = 0; is_core ? j < i : j < cloud.n && anchor == dbscan_noise; ++j) {
        if (adjacent(cloud, own, j) && core[j]) anchor = is_core ? unite(parent, anchor, j) : j;
    }
    labels[i] = anchor;
}

__global__ void take_roots(int n, int* parent, int* labels) {
    const int i = blockIdx.x * block_size + threadIdx.x;
    if (i < n && labels[i] != dbscan_noise) labels[i] = root_of(parent, labels[i]);
}

void dbscan(const float* points, int n, int dims, float eps, int min_points, int* labels) {
    bool* core = nullptr;
    int* parent = nullptr;
    CUDA_CHECK(cudaMalloc(&core, n * sizeof(bool)));
    CUDA_CHECK(cudaMalloc(&parent, n * sizeof(int)));
    const Cloud cloud{points, n, dims, eps * eps};
    const int blocks = (n + block_size - 1) / block_size;
    find_cores<<<blocks, block_size>>>(cloud, min_points, core, parent);
    join<<<blocks, block_size>>>(cloud, core, parent, labels);
    take_roots<<<blocks, block_size>>>(n, parent, labels);
    CUDA_CHECK(cudaFree(core));
    CUDA_CHECK(cudaFree(parent));
}
