// A warp for each pixel keeps the sorted list in its lanes' registers. In the vote, each class has a lane.
// Exercise: 6.1
// Verdict: passed
#include "knn.hpp"

struct Entry {
    float distance;
    int pixel;
};

__device__ Entry from_lane(Entry entry, int lane) {
    return {__shfl_sync(~0U, entry.distance, lane), __shfl_sync(~0U, entry.pixel, lane)};
}

// What a place of the list holds once `fresh` is inserted.
__device__ Entry after_insertion(Entry own, Entry before, Entry fresh) {
    if (own.distance <= fresh.distance) return own;
    return before.distance > fresh.distance ? before : fresh;
}

__global__ void search(KnnProblem p, const float* guide, int* neighbours) {
    const int lane = threadIdx.x, i = blockIdx.x * blockDim.y + threadIdx.y;
    const int pixels = p.rows * p.cols, w = p.window_rows * p.cols / 2, end = min(i + w, pixels);
    if (i >= pixels) return;
    Entry front{INFINITY, -1}, back{INFINITY, -1};  // The places `lane` and `lane` + 32.
    for (int first = max(i - w, 0); first < end; first += 32) {
        const int j = first + lane;
        Entry candidate{INFINITY, j};
        if (j < end && j != i) {
            const float dg = guide[j] - guide[i];
            const float dy = p.lambda * (j / p.cols - i / p.cols), dx = p.lambda * (j % p.cols - i % p.cols);
            candidate.distance = dg * dg + dy * dy + dx * dx;
        }
        const float worst = __shfl_sync(~0U, p.k <= 32 ? front.distance : back.distance, (p.k - 1) % 32);
        for (unsigned winners = __ballot_sync(~0U, candidate.distance < worst); winners != 0;
             winners &= winners - 1) {
            const Entry fresh = from_lane(candidate, __ffs(winners) - 1);
            const Entry before_front = from_lane(front, (lane + 31) % 32);
            const Entry before_back = from_lane(back, (lane + 31) % 32);
            front = after_insertion(front, lane == 0 ? fresh : before_front, fresh);
            back = after_insertion(back, lane == 0 ? before_front : before_back, fresh);
        }
    }
    if (lane < p.k) neighbours[i * p.k + lane] = front.pixel;
    if (lane + 32 < p.k) neighbours[i * p.k + lane + 32] = back.pixel;
}

__global__ void vote(KnnProblem p, const int* neighbours, const float* probabilities, int* labels) {
    const int c = threadIdx.x, i = blockIdx.x * blockDim.y + threadIdx.y;
    if (i >= p.rows * p.cols) return;
    float sum = 0;
    for (int s = 0; s < p.k && c < p.classes; ++s)
        sum += probabilities[neighbours[i * p.k + s] * p.classes + c];
    float highest = sum;
    for (int step = 16; step > 0; step /= 2) highest = fmaxf(highest, __shfl_xor_sync(~0U, highest, step));
    const int best = __ffs(__ballot_sync(~0U, sum == highest)) - 1;
    if (c == best) labels[i] = c;
}

void knn_search(KnnProblem p, const float* guide, int* neighbours) {
    search<<<(p.rows * p.cols + 3) / 4, dim3(32, 4)>>>(p, guide, neighbours);
}

void knn_vote(KnnProblem p, const int* neighbours, const float* probabilities, int* labels) {
    vote<<<(p.rows * p.cols + 3) / 4, dim3(32, 4)>>>(p, neighbours, probabilities, labels);
}
