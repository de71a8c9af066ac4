// Exercise 5.2: many seeds grow chains at once, as in Noll's thesis.
// A chain marks the neighbours of its points with atomicMax, whose result tells it whether another chain was
// there first. A bit matrix records such collisions. After each round, a table gives connected chains one
// label, which is a final id if all of them have finished. Finished chains then take new seeds.
#include <algorithm>
#include <vector>

#include "cuda_check.hpp"
#include "dbscan.hpp"
#include "workspace.hpp"

namespace {

constexpr int warp_size = 32;
constexpr unsigned all_lanes = 0xFFFFFFFF;
constexpr int block_size = 256;
constexpr int search_size = 1024;  // The threads of a block that looks for neighbours.
constexpr int warps_per_block = search_size / warp_size;
constexpr int most_chains = 1024;
constexpr int steps_per_round = 16;  // The points that a chain visits before the host looks at the matrix.
constexpr int unclaimed = dbscan_noise;
constexpr int none = -1;

struct Problem {
    const float* points;
    int n;
    int dims;
    float eps_squared;
    int min_points;
};

__device__ bool are_neighbours(const Problem& p, int i, int j) {
    const float* a = p.points + i * p.dims;  // At most 2^20 points of 16 floats: an int is enough.
    const float* b = p.points + j * p.dims;
    // Most pairs end at the first coordinate, so it comes before the loop, and unrolling would not pay.
    float squared = (a[0] - b[0]) * (a[0] - b[0]);
#pragma unroll 1
    for (int d = 1; d < p.dims && squared <= p.eps_squared; ++d) squared += (a[d] - b[d]) * (a[d] - b[d]);
    return squared <= p.eps_squared;
}

// Exercise 5.1's kernel: a warp for each point.
__global__ void core_kernel(Problem p, std::uint8_t* is_core) {
    const int i = blockIdx.x * warps_per_block + threadIdx.x / warp_size;
    const int lane = threadIdx.x % warp_size;
    if (i >= p.n) return;
    int count = 0;
    for (int first = 0; first < p.n && count < p.min_points; first += warp_size) {
        const int j = first + lane;
        count += __popc(__ballot_sync(all_lanes, j < p.n && are_neighbours(p, i, j)));
    }
    if (lane == 0) is_core[i] = count >= p.min_points;
}

// Chains have the numbers 0 to count - 1, and final ids start at count. So a label is `unclaimed`, a chain or
// a final id, in rising order.
struct Chains {
    int count;
    int row_words;     // The length of a row of the matrix.
    unsigned* matrix;  // Bit b of row a is set if chains a and b have collided.
    int* table;        // What the label of each chain becomes at the end of the round.
    // Each chain has a stack of core points that it has claimed and not yet visited. A point is claimed once,
    // so one array links all the stacks. A chain whose stack is empty has finished.
    int* top;
    int* below;
};

__device__ void push(const Chains& chains, int chain, int point) {
    chains.below[point] = atomicExch(&chains.top[chain], point);
}

// Other threads may be setting other bits of the same words.
__device__ void connect(const Chains& chains, int a, int b) {
    atomicOr(&chains.matrix[a * chains.row_words + b / 32], 1U << b % 32);
    atomicOr(&chains.matrix[b * chains.row_words + a / 32], 1U << a % 32);
}

// `chain` has found that `point` is a neighbour of one of its core points.
__device__ void mark(const Chains& chains, int chain, int point, bool point_is_core, int* labels) {
    const int old = atomicMax(&labels[point], chain);  // A final id is greater than any chain, so it stays.
    if (!point_is_core) return;  // A border point neither extends a chain nor joins two.
    if (old == unclaimed) {
        push(chains, chain, point);
    } else if (old != chain) {
        connect(chains, chain, old);  // `old` is a chain: no growing chain is near a finished cluster's core.
    }
}

// A thread for each chain. A finished chain starts again from a core point that nobody has claimed.
__global__ void seed_kernel(Chains chains, int n, const std::uint8_t* is_core, int* next_seed, int* labels) {
    const int chain = blockIdx.x * blockDim.x + threadIdx.x;
    if (chain >= chains.count) return;
    if (chains.top[chain] != none) {
        connect(chains, chain, chains.table[chain]);  // The matrix was cleared, but this link still holds.
        return;
    }
    for (int seed = atomicAdd(next_seed, 1); seed < n; seed = atomicAdd(next_seed, 1)) {
        if (!is_core[seed] || labels[seed] != unclaimed) continue;
        labels[seed] = chain;
        push(chains, chain, seed);
        return;
    }
}

// A block for each chain. Its threads share the search for the neighbours of one point at a time.
__global__ void grow_kernel(Problem p, Chains chains, const std::uint8_t* is_core, int* labels) {
    const int chain = blockIdx.x;
    for (int step = 0; step < steps_per_round; ++step) {
        const int point = chains.top[chain];
        if (point == none) return;
        __syncthreads();  // Every thread must have read the top before it changes.
        if (threadIdx.x == 0) chains.top[chain] = chains.below[point];
        __syncthreads();  // The pop must not undo a push.
        for (int j = threadIdx.x; j < p.n; j += search_size) {
            if (are_neighbours(p, point, j)) mark(chains, chain, j, is_core[j], labels);
        }
        __syncthreads();  // All pushes must be complete before the next pop.
    }
}

// Afterwards no point bears the number of a finished chain, so that number can be used again.
__global__ void relabel_kernel(Chains chains, int n, int* labels) {
    const int i = blockIdx.x * block_size + threadIdx.x;
    if (i >= n) return;
    const int label = labels[i];
    if (label != unclaimed && label < chains.count) labels[i] = chains.table[label];
}

// The chains that are connected with `first`, directly or through others, and `first` itself.
std::vector<int> group_of(int first, const std::vector<unsigned>& matrix, int row_words) {
    std::vector<int> group{first};
    std::vector<unsigned> seen(row_words);
    seen[first / 32] = 1U << first % 32;
    for (std::size_t k = 0; k < group.size(); ++k) {
        for (int word = 0; word < row_words; ++word) {
            unsigned fresh = matrix[group[k] * row_words + word] & ~seen[word];
            seen[word] |= fresh;
            for (int chain = word * 32; fresh != 0; ++chain, fresh >>= 1) {
                if (fresh & 1) group.push_back(chain);
            }
        }
    }
    return group;
}

// A group takes the number of a member that still grows. If none does, its cluster is complete.
std::vector<int> make_table(const std::vector<unsigned>& matrix, int row_words, const std::vector<int>& top,
                            int& next_id) {
    std::vector<int> table(top.size(), none);
    for (int chain = 0; chain < int(top.size()); ++chain) {
        if (table[chain] != none) continue;
        const std::vector<int> group = group_of(chain, matrix, row_words);
        const auto growing = std::find_if(group.begin(), group.end(), [&](int c) { return top[c] != none; });
        const int label = growing != group.end() ? *growing : next_id++;
        for (const int member : group) table[member] = label;
    }
    return table;
}

template <class T>
std::vector<T> download(const T* source, int count) {
    std::vector<T> copy(count);
    CUDA_CHECK(cudaMemcpy(copy.data(), source, count * sizeof(T), cudaMemcpyDeviceToHost));
    return copy;
}

int blocks_for(int items, int per_block) {
    return (items + per_block - 1) / per_block;
}

}  // namespace

void dbscan(const float* points, int n, int dims, float eps, int min_points, int* labels) {
    static Workspace<std::uint8_t> core_space;
    static Workspace<unsigned> matrix_space;
    static Workspace<int> table_space, top_space, below_space, seed_space;
    const Problem p{points, n, dims, eps * eps, min_points};
    const int count = std::clamp(n / 8, 2, most_chains);
    const int row_words = blocks_for(count, 32);
    const int words = count * row_words;
    const Chains chains{count,
                        row_words,
                        matrix_space.get(words),
                        table_space.get(count),
                        top_space.get(count),
                        below_space.get(n)};
    std::uint8_t* is_core = core_space.get(n);
    int* next_seed = seed_space.get(1);

    core_kernel<<<blocks_for(n, warps_per_block), search_size>>>(p, is_core);
    CUDA_CHECK(cudaMemset(labels, 0xFF, n * sizeof(int)));  // Four bytes of 0xFF are the int -1.
    CUDA_CHECK(cudaMemset(chains.top, 0xFF, count * sizeof(int)));
    CUDA_CHECK(cudaMemset(next_seed, 0, sizeof(int)));

    int next_id = count;
    while (true) {
        CUDA_CHECK(cudaMemset(chains.matrix, 0, words * sizeof(unsigned)));
        seed_kernel<<<blocks_for(count, block_size), block_size>>>(chains, n, is_core, next_seed, labels);
        if (download(chains.top, count) == std::vector<int>(count, none)) break;  // No seed is left.

        grow_kernel<<<count, search_size>>>(p, chains, is_core, labels);
        const std::vector<int> table =
            make_table(download(chains.matrix, words), row_words, download(chains.top, count), next_id);
        CUDA_CHECK(cudaMemcpy(chains.table, table.data(), count * sizeof(int), cudaMemcpyHostToDevice));
        relabel_kernel<<<blocks_for(n, block_size), block_size>>>(chains, n, labels);
    }
    CUDA_CHECK(cudaGetLastError());
}
