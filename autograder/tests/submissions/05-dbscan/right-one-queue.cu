// All chains grow breadth first from one queue, a block to each point. The card finds the groups.
// Exercise: 5.2
// Verdict: passed
#include <algorithm>

#include "dbscan.hpp"
#include "workspace.hpp"

constexpr int most_chains = 1024;

struct Cloud {
    const float* points;
    int n, dims;
    float limit;
};

struct Claim {
    int point, chain;
};

__device__ unsigned matrix[most_chains][most_chains / 32];
__device__ int group_of[most_chains];
__device__ int seeds_tried, queue_end;

__device__ bool adjacent(const Cloud& cloud, int i, int j) {
    float squared = 0;
    for (int d = 0; d < cloud.dims && squared <= cloud.limit; ++d) {
        const float difference = cloud.points[i * cloud.dims + d] - cloud.points[j * cloud.dims + d];
        squared += difference * difference;
    }
    return squared <= cloud.limit;
}

__global__ void start(Cloud cloud, int min_points, bool* core, int* labels) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= cloud.n) return;
    if (i == 0) seeds_tried = queue_end = 0;
    for (int j = 0; j < cloud.n && min_points > 0; ++j) min_points -= adjacent(cloud, i, j);
    core[i] = min_points == 0;
    labels[i] = dbscan_noise;
}

// A thread for each chain. Steps of a large prime meet each point once, and scatter the seeds.
__global__ void sow(int n, const bool* core, Claim* queue, int* labels) {
    const int chain = threadIdx.x;
    for (unsigned& word : matrix[chain]) word = 0;
    for (int turn = atomicAdd(&seeds_tried, 1); turn < n; turn = atomicAdd(&seeds_tried, 1)) {
        const int seed = turn * 2654435761ULL % n;
        if (!core[seed] || labels[seed] != dbscan_noise) continue;
        labels[seed] = chain;
        queue[atomicAdd(&queue_end, 1)] = {seed, chain};
        return;
    }
}

__global__ void grow(Cloud cloud, const bool* core, Claim* queue, int first, int* labels) {
    const Claim own = queue[first + blockIdx.x];
    for (int j = threadIdx.x; j < cloud.n; j += blockDim.x) {
        if (!adjacent(cloud, own.point, j)) continue;
        const int old = atomicMax(&labels[j], own.chain);
        if (!core[j] || old == own.chain) continue;
        if (old == dbscan_noise) {
            queue[atomicAdd(&queue_end, 1)] = {j, own.chain};
        } else {
            atomicOr(&matrix[own.chain][old / 32], 1U << old % 32);
            atomicOr(&matrix[old][own.chain / 32], 1U << own.chain % 32);
        }
    }
}

// A thread for each chain. The least number of a group spreads through it, until nothing changes.
__global__ void find_groups() {
    const int chain = threadIdx.x;
    int least = chain;
    for (bool changed = true; changed;) {
        const int before = group_of[chain] = least;
        __syncthreads();
        for (int word = 0; 32 * word < blockDim.x; ++word) {
            for (unsigned bits = matrix[chain][word]; bits != 0; bits &= bits - 1) {
                least = min(least, group_of[32 * word + __ffs(bits) - 1]);
            }
        }
        least = group_of[least];
        changed = __syncthreads_or(least != before);
    }
}

__global__ void give_ids(int n, int first_id, int* labels) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && labels[i] >= 0 && labels[i] < most_chains) labels[i] = first_id + group_of[labels[i]];
}

int queue_length() {
    int length = 0;
    CUDA_CHECK(cudaMemcpyFromSymbol(&length, queue_end, sizeof length));
    return length;
}

void dbscan(const float* points, int n, int dims, float eps, int min_points, int* labels) {
    static Workspace<bool> core_space;
    static Workspace<Claim> queue_space;
    bool* core = core_space.get(n);
    Claim* queue = queue_space.get(n);  // Each core point joins it once.
    const Cloud cloud{points, n, dims, eps * eps};
    const int blocks = (n + 127) / 128, chains = std::min(n / 16 + 2, most_chains);

    start<<<blocks, 128>>>(cloud, min_points, core, labels);
    for (int visited = 0, first_id = most_chains;; first_id += chains) {
        sow<<<1, chains>>>(n, core, queue, labels);
        int end = queue_length();
        if (end == visited) return;
        for (; visited < end; visited = end, end = queue_length()) {
            grow<<<end - visited, 512>>>(cloud, core, queue, visited, labels);
        }
        find_groups<<<1, chains>>>();
        give_ids<<<blocks, 128>>>(n, first_id, labels);
    }
}
