// A 2-D grid lies over the image. The list is unsorted, and the window is read from its middle outwards.
// Exercise: 6.1
// Verdict: passed
#include "knn.hpp"

constexpr int width = 16, height = 4;

__global__ void search(KnnProblem p, const float* guide, int* neighbours) {
    const int col = blockIdx.x * width + threadIdx.x, row = blockIdx.y * height + threadIdx.y;
    if (col >= p.cols || row >= p.rows) return;
    const int i = row * p.cols + col, w = p.window_rows * p.cols / 2;
    int* list = neighbours + i * p.k;
    float distances[knn_max_k], farthest = INFINITY;
    int filled = 0, worst = 0;
    for (int turn = 1; turn < 2 * w; ++turn) {
        const int j = turn % 2 == 1 ? i - (turn + 1) / 2 : i + turn / 2;
        if (j < 0 || j >= p.rows * p.cols) continue;
        const float dg = guide[j] - guide[i], dy = j / p.cols - row, dx = j % p.cols - col;
        const float distance = dg * dg + p.lambda * p.lambda * (dy * dy + dx * dx);
        if (distance >= farthest) continue;
        const int slot = filled < p.k ? filled++ : worst;
        distances[slot] = distance;
        list[slot] = j;
        if (filled < p.k) continue;
        farthest = -1;
        for (int s = 0; s < p.k; ++s) {
            if (distances[s] > farthest) farthest = distances[s], worst = s;
        }
    }
}

__global__ void vote(KnnProblem p, const int* neighbours, const float* probabilities, int* labels) {
    const int col = blockIdx.x * width + threadIdx.x, row = blockIdx.y * height + threadIdx.y;
    if (col >= p.cols || row >= p.rows) return;
    const int i = row * p.cols + col;
    float highest = -1;
    for (int c = 0; c < p.classes; ++c) {
        float sum = 0;
        for (int s = 0; s < p.k; ++s) sum += probabilities[neighbours[i * p.k + s] * p.classes + c];
        const float mean = sum / p.k;
        if (mean >= highest) highest = mean, labels[i] = c;
    }
}

dim3 grid_over(KnnProblem p) {
    return dim3((p.cols + width - 1) / width, (p.rows + height - 1) / height);
}

void knn_search(KnnProblem p, const float* guide, int* neighbours) {
    search<<<grid_over(p), dim3(width, height)>>>(p, guide, neighbours);
}

void knn_vote(KnnProblem p, const int* neighbours, const float* probabilities, int* labels) {
    vote<<<grid_over(p), dim3(width, height)>>>(p, neighbours, probabilities, labels);
}
