// Plain products and fmaf, steps counted in floats, and the nearest rows first, so the heap soon settles.
// Exercise: 6.3
// Verdict: passed
#include "knn.hpp"
#include "nearest.cuh"

constexpr int block_size = 96;  // With the greatest k, the heaps take exactly 48 KB.

__global__ void search(KnnProblem p, const float* __restrict__ guide, int* neighbours) {
    extern __shared__ Neighbour heaps[];
    const int i = blockIdx.x * block_size + threadIdx.x, pixels = p.rows * p.cols;
    if (i >= pixels) return;
    const int w = p.window_rows * p.cols / 2, low = max(i - w, 0), high = min(i + w, pixels);
    const int own_start = i - i % p.cols;
    const float own = guide[i], weight = p.lambda * p.lambda;

    Nearest nearest(heaps, p.k);
    for (int turn = 0; turn <= p.window_rows + 2; ++turn) {
        const int dy = turn % 2 == 0 ? turn / 2 : -(turn + 1) / 2;
        const int start = own_start + dy * p.cols, begin = max(start, low), end = min(start + p.cols, high);
        const float dy_squared = dy * dy;
        float dx = begin - dy * p.cols - i;
#pragma unroll 4
        for (int j = begin; j < end; ++j, dx += 1) {
            const float dg = guide[j] - own;
            const float distance = fmaf(weight, fmaf(dx, dx, dy_squared), dg * dg);
            if (distance < nearest.worst() && j != i) nearest.replace_worst(distance, j);
        }
    }
    for (int s = 0; s < p.k; ++s) neighbours[i * p.k + s] = nearest.pixel(s);
}

void knn_search(KnnProblem p, const float* guide, int* neighbours) {
    const int blocks = (p.rows * p.cols + block_size - 1) / block_size;
    search<<<blocks, block_size, Nearest::shared_bytes(p.k, block_size)>>>(p, guide, neighbours);
}
