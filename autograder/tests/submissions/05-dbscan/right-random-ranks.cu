// Blocks of 32 x 16 threads share out the pairs. Scrambled ranks keep the trees low, so find only reads.
// Exercise: 5.3
// Verdict: passed
#include "dbscan.hpp"
#include "workspace.hpp"

struct Cloud {
    const float* points;
    int n, dims;
    float limit;
    int min_points;
};

// Calls visit(i, j) for all neighbours with j < i. threadIdx.x picks i, and threadIdx.y shares out the j.
template <class Visit>
__device__ void for_pairs(const Cloud& cloud, Visit visit) {
    __shared__ float own[dbscan_max_dims][32];
    const int i = blockIdx.x * 32 + threadIdx.x;
    if (i < cloud.n && threadIdx.y < cloud.dims)
        own[threadIdx.y][threadIdx.x] = cloud.points[i * cloud.dims + threadIdx.y];
    __syncthreads();
    if (i >= cloud.n) return;
    for (int j = threadIdx.y; j < i; j += blockDim.y) {
        float squared = 0;
        for (int d = 0; d < cloud.dims && squared <= cloud.limit; ++d) {
            const float difference = own[d][threadIdx.x] - cloud.points[j * cloud.dims + d];
            squared += difference * difference;
        }
        if (squared <= cloud.limit) visit(i, j);
    }
}

// An odd factor gives each point a rank of its own.
__device__ unsigned rank_of(int i) {
    return i * 2654435761U;
}

__device__ int find(const volatile int* parent, int i) {
    for (int above = parent[i]; above != i; above = parent[i]) i = above;
    return i;
}

__device__ void unite(int* parent, int a, int b) {
    while ((a = find(parent, a)) != (b = find(parent, b))) {
        const int loser = rank_of(a) < rank_of(b) ? a : b;
        if (atomicCAS(&parent[loser], loser, a + b - loser) == loser) return;
    }
}

__global__ void start(int n, int* counts, int* parent, int* anchors) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    counts[i] = 1;
    parent[i] = i;
    anchors[i] = dbscan_noise;
}

__global__ void count(Cloud cloud, int* counts) {
    int earlier = 0;
    for_pairs(cloud, [&](int, int j) {
        ++earlier;
        atomicAdd(&counts[j], 1);
    });
    if (earlier > 0) atomicAdd(&counts[blockIdx.x * 32 + threadIdx.x], earlier);
}

// A border point keeps its last core neighbour as its anchor.
__global__ void join(Cloud cloud, const int* counts, int* parent, int* anchors) {
    for_pairs(cloud, [&](int i, int j) {
        const bool core_i = counts[i] >= cloud.min_points, core_j = counts[j] >= cloud.min_points;
        if (core_i && core_j) unite(parent, i, j);
        if (core_i != core_j) atomicMax(&anchors[core_i ? j : i], core_i ? i : j);
    });
}

__global__ void finish(Cloud cloud, const int* counts, const int* parent, int* labels) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= cloud.n) return;
    const int anchor = counts[i] >= cloud.min_points ? i : labels[i];
    if (anchor != dbscan_noise) labels[i] = find(parent, anchor);
}

void dbscan(const float* points, int n, int dims, float eps, int min_points, int* labels) {
    static Workspace<int> space;
    int* counts = space.get(2 * n);
    int* parent = counts + n;
    const Cloud cloud{points, n, dims, eps * eps, min_points};
    const dim3 block(32, dbscan_max_dims);
    start<<<(n + 255) / 256, 256>>>(n, counts, parent, labels);
    count<<<(n + 31) / 32, block>>>(cloud, counts);
    join<<<(n + 31) / 32, block>>>(cloud, counts, parent, labels);
    finish<<<(n + 255) / 256, 256>>>(cloud, counts, parent, labels);
}
