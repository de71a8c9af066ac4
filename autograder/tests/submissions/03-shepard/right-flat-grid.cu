// No tiles and no groups: each thread of a flat grid has one query and every so-manyth node.
// A block of 1,024 threads then merges each query's partial answers as a tree.
// Exercise: 3.4
// Verdict: passed
#include <algorithm>

#include "shepard.hpp"
#include "workspace.hpp"

constexpr int most_threads = 1 << 19, tree_size = 1024;

struct Partial {
    float nearest, weights, weighted;
};

__device__ Partial merged(Partial a, Partial b, float power) {
    const Partial near = a.nearest <= b.nearest ? a : b, far = a.nearest <= b.nearest ? b : a;
    const float scale = a.nearest == b.nearest ? 1 : __powf(__fdividef(near.nearest, far.nearest), power / 2);
    return {near.nearest, near.weights + scale * far.weights, near.weighted + scale * far.weighted};
}

// Neighbouring threads have different queries and the same nodes, so their loads are broadcasts.
__global__ void sweep(const float* nodes, const float* values, int node_count, const float* queries,
                      int query_count, int dims, float power, int shares, Partial* partials) {
    const int thread = blockIdx.x * blockDim.x + threadIdx.x;
    const int query = thread % query_count, share = thread / query_count;
    if (share >= shares) return;
    float point[shepard_max_dims];
#pragma unroll
    for (int d = 0; d < shepard_max_dims; ++d) point[d] = d < dims ? queries[query * dims + d] : 0;

    Partial answer{INFINITY, 0, 0};
    for (int j = share; j < node_count; j += shares) {
        const float* node = nodes + j * dims;
        float squared = 0;
#pragma unroll
        for (int d = 0; d < shepard_max_dims; ++d) {
            const float difference = point[d] - (d < dims ? node[d] : 0);
            squared += difference * difference;
        }
        answer = merged(answer, {squared, 1, values[j]}, power);
    }
    partials[query * shares + share] = answer;
}

__global__ void finish(const Partial* partials, int shares, float power, float* result) {
    __shared__ Partial tree[tree_size];
    const int t = threadIdx.x;
    Partial answer{INFINITY, 0, 0};
    for (int i = t; i < shares; i += tree_size)
        answer = merged(answer, partials[blockIdx.x * shares + i], power);
    for (int half = tree_size / 2; half > 0; half /= 2) {
        if (t >= half && t < 2 * half) tree[t] = answer;
        __syncthreads();
        if (t < half) answer = merged(answer, tree[t + half], power);
    }
    if (t == 0) result[blockIdx.x] = answer.weighted / answer.weights;
}

void shepard(const float* nodes, const float* values, int node_count, const float* queries, int query_count,
             int dims, float power, float* result) {
    static Workspace<Partial> space;
    const int shares = std::min(node_count / 32 + 1, most_threads / query_count);
    Partial* partials = space.get(shares * query_count);
    sweep<<<(shares * query_count + 127) / 128, 128>>>(nodes, values, node_count, queries, query_count, dims,
                                                       power, shares, partials);
    finish<<<query_count, tree_size>>>(partials, shares, power, result);
}
