// Cells are hashed into buckets, which a counting sort fills with no library. The points stay where they are.
// Exercise: 5.4
// Verdict: passed
#include "dbscan.hpp"
#include "workspace.hpp"

constexpr int block_size = 128;

struct Table {
    const float* points;
    int n, dims;
    float limit;
    double cells_per_unit;
    int buckets;       // A power of two, and a multiple of block_size.
    int *begin, *end;  // Each bucket's run in `order`.
    int* order;
};

__device__ int thread_number() {
    return blockIdx.x * block_size + threadIdx.x;
}

// `shift` has a base-3 digit for each axis: 0 stays in point i's cell, 1 steps up and 2 steps down.
// The last two bits of each cell number are kept, so no two cells around a point share a bucket.
__device__ int bucket_of(const Table& table, int i, int shift) {
    unsigned long long hash = 0;
    unsigned kept = 0;
    const int axes = min(table.dims, 3);
    for (int d = 0; d < axes; ++d, shift /= 3) {
        const long long own = floor(table.points[i * table.dims + d] * table.cells_per_unit);
        const long long cell = own + (shift + 1) % 3 - 1;
        hash = (hash ^ hash >> 29 ^ cell >> 2) * 0x9E3779B97F4A7C15;
        kept = kept << 2 | (cell & 3);
    }
    return (hash >> 32 << 2 * axes | kept) & (table.buckets - 1);
}

// Calls go_on(j) for the neighbours of i below `bound`, until it returns false.
template <class Visit>
__device__ void search(const Table& table, int i, int bound, Visit go_on) {
    __shared__ float own[dbscan_max_dims][block_size];
    for (int d = 0; d < table.dims; ++d) own[d][threadIdx.x] = table.points[i * table.dims + d];
    const int shifts = table.dims == 1 ? 3 : table.dims == 2 ? 9 : 27;
    for (int shift = 0; shift < shifts; ++shift) {
        const int bucket = bucket_of(table, i, shift), end = table.end[bucket];
        for (int place = table.begin[bucket]; place < end; ++place) {
            const int j = table.order[place];
            if (j >= bound) continue;
            float squared = 0;
            for (int d = 0; d < table.dims; ++d) {
                const float difference = own[d][threadIdx.x] - table.points[j * table.dims + d];
                squared += difference * difference;
            }
            if (squared <= table.limit && !go_on(j)) return;
        }
    }
}

__device__ int find(volatile int* parent, int i) {
    for (int above = parent[i]; above != i; i = above, above = parent[i]) {
        const int higher = parent[above];
        if (higher != above) parent[i] = higher;
    }
    return i;
}

__device__ int unite(int* parent, int a, int b) {
    while ((a = find(parent, a)) != (b = find(parent, b))) {
        if (atomicCAS(&parent[max(a, b)], max(a, b), min(a, b)) == max(a, b)) break;
    }
    return min(a, b);
}

// Until `reserve` has run, `end` holds the buckets' sizes.
__global__ void measure(Table table) {
    const int i = thread_number();
    if (i < table.n) atomicAdd(&table.end[bucket_of(table, i, 0)], 1);
}

// The runs may lie in any order, so a counter does the work of a scan.
__global__ void reserve(Table table, int* taken) {
    const int bucket = thread_number();
    const int size = table.end[bucket];
    table.begin[bucket] = table.end[bucket] = size > 0 ? atomicAdd(taken, size) : 0;
}

__global__ void fill(Table table) {
    const int i = thread_number();
    if (i < table.n) table.order[atomicAdd(&table.end[bucket_of(table, i, 0)], 1)] = i;
}

// The three passes take the points in the buckets' order, so that a warp's threads search the same cells.
__global__ void find_cores(Table table, int min_points, bool* core, int* parent) {
    if (thread_number() >= table.n) return;
    const int i = table.order[thread_number()];
    search(table, i, table.n, [&](int) { return --min_points > 0; });
    core[i] = min_points == 0;
    parent[i] = i;
}

__global__ void join(Table table, const bool* core, int* parent) {
    if (thread_number() >= table.n) return;
    const int i = table.order[thread_number()];
    if (!core[i]) return;
    int root = i;
    search(table, i, i, [&](int j) {
        if (core[j]) root = unite(parent, root, j);
        return true;
    });
}

__global__ void give_labels(Table table, const bool* core, int* parent, int* labels) {
    if (thread_number() >= table.n) return;
    const int i = table.order[thread_number()];
    int anchor = core[i] ? i : dbscan_noise;
    if (anchor == dbscan_noise) {
        search(table, i, table.n, [&](int j) {
            if (core[j]) anchor = j;
            return anchor == dbscan_noise;
        });
    }
    labels[i] = anchor == dbscan_noise ? dbscan_noise : find(parent, anchor);
}

void dbscan(const float* points, int n, int dims, float eps, int min_points, int* labels) {
    static Workspace<int> begin, end, order, parent_space;
    static Workspace<bool> core_space;
    int buckets = block_size;
    while (buckets < n) buckets *= 2;
    const Table table{
        points,      n, dims, eps * eps, 0.999 / eps, buckets, begin.get(buckets), end.get(buckets + 1),
        order.get(n)};
    int* parent = parent_space.get(n);
    bool* core = core_space.get(n);

    const int blocks = (n + block_size - 1) / block_size;
    CUDA_CHECK(cudaMemset(table.end, 0, sizeof(int) * (buckets + 1)));  // The counter follows the ends.
    measure<<<blocks, block_size>>>(table);
    reserve<<<buckets / block_size, block_size>>>(table, table.end + buckets);
    fill<<<blocks, block_size>>>(table);
    find_cores<<<blocks, block_size>>>(table, min_points, core, parent);
    join<<<blocks, block_size>>>(table, core, parent);
    give_labels<<<blocks, block_size>>>(table, core, parent, labels);
}
