// No rings: rows are taken outwards, and each is left as soon as position alone rules out the rest of it.
// A capped grid of single warps strides over the pixels.
// Exercise: 6.4
// Verdict: passed
#include <algorithm>

#include "knn.hpp"
#include "nearest.cuh"

// Offers the candidates of the row that lies dy below pixel i, from i's column outwards.
__device__ void search_row(const KnnProblem& p, const float* guide, int i, int dy, Nearest& nearest) {
    const int w = p.window_rows * p.cols / 2, middle = i + dy * p.cols, start = middle - i % p.cols;
    const int first = max(start, max(i - w, 0)), last = min(start + p.cols, min(i + w, p.rows * p.cols)) - 1;
    if (first > last) return;
    for (int dx = dy == 0 ? 1 : 0; middle - dx >= first || middle + dx <= last; ++dx) {
        const float position = p.lambda * p.lambda * (dy * dy + dx * dx);
        if (position >= nearest.worst()) return;
        for (int j = middle - dx; j <= middle + dx; j += max(2 * dx, 1)) {
            if (j < first || j > last) continue;
            const float dg = guide[j] - guide[i], distance = position + dg * dg;
            if (distance < nearest.worst()) nearest.replace_worst(distance, j);
        }
    }
}

__global__ void search(KnnProblem p, const float* guide, int* neighbours) {
    extern __shared__ Neighbour heaps[];
    for (int i = blockIdx.x * 32 + threadIdx.x; i < p.rows * p.cols; i += gridDim.x * 32) {
        Nearest nearest(heaps, p.k);
        for (int turn = 0; turn <= p.window_rows + 2; ++turn) {
            const int dy = turn % 2 == 0 ? turn / 2 : -(turn + 1) / 2;
            if (p.lambda * p.lambda * (dy * dy) >= nearest.worst()) break;
            search_row(p, guide, i, dy, nearest);
        }
        for (int s = 0; s < p.k; ++s) neighbours[i * p.k + s] = nearest.pixel(s);
    }
}

void knn_search(KnnProblem p, const float* guide, int* neighbours) {
    const int blocks = std::min((p.rows * p.cols + 31) / 32, 4096);
    search<<<blocks, 32, Nearest::shared_bytes(p.k, 32)>>>(p, guide, neighbours);
}
