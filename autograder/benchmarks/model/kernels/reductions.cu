// Sums and histograms.
#include "timing.cuh"

constexpr int n = 1 << 24;
constexpr int block_size = 256;

__global__ void add_each(float* total, const float* values) {
    atomicAdd(total, values[thread_index()]);
}

enum class Tree { divergent, strided, halving };

template <Tree tree>
__global__ void add_by_tree(float* sums, const float* values) {
    __shared__ float partial[block_size];
    const unsigned t = threadIdx.x;
    partial[t] = values[thread_index()];
    __syncthreads();
    for (unsigned step = 1; step < blockDim.x; step *= 2) {
        const unsigned half = blockDim.x / 2 / step;
        if (tree == Tree::divergent && t % (2 * step) == 0) partial[t] += partial[t + step];
        if (tree == Tree::strided && t < half) partial[2 * step * t] += partial[2 * step * t + step];
        if (tree == Tree::halving && t < half) partial[t] += partial[t + half];
        __syncthreads();
    }
    if (t == 0) sums[blockIdx.x] = partial[0];
}

__global__ void add_by_warps(float* total, const float* values, int count) {
    float sum = 0;
    for (int i = thread_index(); i < count; i += gridDim.x * blockDim.x) sum += values[i];
    for (int distance = 16; distance > 0; distance /= 2) sum += __shfl_down_sync(~0U, sum, distance);
    if (threadIdx.x % 32 == 0) atomicAdd(total, sum);
}

__global__ void add_lines(float* sums, const float* matrix, int length, int along, int across) {
    float sum = 0;
    for (int i = 0; i < length; ++i) sum += matrix[thread_index() * across + i * along];
    sums[thread_index()] = sum;
}

__global__ void scan_blocks(float* sums, const float* values) {
    __shared__ float row[block_size];
    const int t = threadIdx.x;
    row[t] = values[thread_index()];
    for (int distance = 1; distance < block_size; distance *= 2) {
        __syncthreads();
        const float below = t >= distance ? row[t - distance] : 0;
        __syncthreads();
        row[t] += below;
    }
    sums[thread_index()] = row[t];
}

template <class T>
__global__ void count_globally(T* bins, const int* keys, int mask) {
    atomicAdd(&bins[keys[thread_index()] & mask], T(1));
}

template <class T>
__global__ void count_privately(T* bins, const int* keys, int mask) {
    __shared__ T own[block_size];
    own[threadIdx.x] = 0;
    __syncthreads();
    for (int i = thread_index(); i < n; i += gridDim.x * blockDim.x) atomicAdd(&own[keys[i] & mask], T(1));
    __syncthreads();
    if (threadIdx.x <= mask) atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

int main(int argc, char** argv) {
    begin(argc, argv);
    const float* values = random_floats(n);
    float* sums = random_floats(n);
    constexpr int blocks = n / block_size;
    measure("sum/atomic-each", [&] { add_each<<<blocks, block_size>>>(sums, values); });
    measure("sum/divergent-tree",
            [&] { add_by_tree<Tree::divergent><<<blocks, block_size>>>(sums, values); });
    measure("sum/strided-tree", [&] { add_by_tree<Tree::strided><<<blocks, block_size>>>(sums, values); });
    measure("sum/halving-tree", [&] { add_by_tree<Tree::halving><<<blocks, block_size>>>(sums, values); });
    measure("sum/atomic-each-warp", [&] { add_by_warps<<<blocks, block_size>>>(sums, values, n); });
    measure("sum/grid-of-1024", [&] { add_by_warps<<<1024, block_size>>>(sums, values, n); });
    measure("sum/one-block", [&] { add_by_warps<<<1, 1024>>>(sums, values, n); });
    measure("line-sums/rows", [&] { add_lines<<<256, block_size>>>(sums, values, 256, 1, 256); });
    measure("line-sums/columns", [&] { add_lines<<<256, block_size>>>(sums, values, 256, 65536, 1); });
    measure("scan/blocks", [&] { scan_blocks<<<blocks, block_size>>>(sums, values); });

    const int* keys = array_of<int>(n, [](int i) { return scrambled(i) >> 1; });
    int* bins = array_of<int>(1 << 20, [](int) { return 0; });
    measure("256-bins/global", [&] { count_globally<<<blocks, block_size>>>(bins, keys, 255); });
    measure("256-bins/private", [&] { count_privately<<<1024, block_size>>>(bins, keys, 255); });
    measure("256-bins/private-floats", [&] { count_privately<<<1024, block_size>>>(sums, keys, 255); });
    measure("256-bins/private-tiny-blocks",
            [&] { count_privately<<<blocks, block_size>>>(bins, keys, 255); });
    measure("8-bins/global", [&] { count_globally<<<blocks, block_size>>>(bins, keys, 7); });
    measure("8-bins/private", [&] { count_privately<<<1024, block_size>>>(bins, keys, 7); });
    measure("8-bins/private-floats", [&] { count_privately<<<1024, block_size>>>(sums, keys, 7); });
    measure("million-bins/global",
            [&] { count_globally<<<blocks, block_size>>>(bins, keys, (1 << 20) - 1); });
}
