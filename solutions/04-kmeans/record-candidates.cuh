// The centroids that a block searches, its *candidates*. They are all the centroids, or for a tile of near
// points only those that are near enough. A candidate's *place* is its position among them.
#pragma once

#include "kmeans.hpp"
#include "point_tiles.cuh"
#include "record-pass.cuh"

namespace record {

// All blocks share one frame, so the columns are prepared once for each pass.
template <int Steps>
struct AllCentroids {
    const Point<Steps>* centroids;
    int count;
    tensor::Frame<Steps>* shared_frame;
    tensor::Batch<Steps, 0>* batches;

    __device__ int label(int place) const { return place; }
    __device__ tensor::Frame<Steps> frame() const { return *shared_frame; }
    __device__ const tensor::Batch<Steps, 0>& batch(int first) const {
        return batches[first / tensor::batch_size];
    }
};

// One block. Any frame gives right answers, so it reaches 64 times as far as a sample does.
template <int Steps>
__global__ void frame_kernel(tensor::Points points, tensor::Frame<Steps>* frame) {
    const Point<Steps> own[2] = {points.padded<Steps>(tensor::drawn(threadIdx.x, points.count)),
                                 points.padded<Steps>(tensor::drawn(block_size + threadIdx.x, points.count))};
    const tensor::Ball<Steps> ball = tensor::ball_around(own);
    if (threadIdx.x == 0) *frame = tensor::Frame<Steps>::around(ball.centre, 0x1p12f * ball.squared_radius);
}

template <int Steps>
__global__ void pack_kernel(AllCentroids<Steps> all) {
    const int c = blockIdx.x * block_size + threadIdx.x;
    all.batches[blockIdx.x].store(all.centroids[min(c, all.count - 1)], all.frame(), c >= all.count);
}

// The block has a frame of its own, and prepares the columns as it needs them.
template <int Steps>
struct NearCentroids {
    const Point<Steps>* centroids;
    int count;
    const short* labels;  // In rising order.
    const tensor::Frame<Steps>* own_frame;

    __device__ int label(int place) const { return labels[place]; }
    __device__ tensor::Frame<Steps> frame() const { return *own_frame; }

    // By the whole block.
    __device__ const tensor::Batch<Steps>& batch(int first) const {
        __shared__ tensor::Batch<Steps> columns;
        const int place = first + threadIdx.x;
        const Point<Steps> centroid = centroids[label(min(place, count - 1))];
        __syncthreads();  // A slow warp may still be reading the last batch.
        columns.store(centroid, frame(), place >= count);
        __syncthreads();  // Every warp is about to read the others' columns.
        return columns;
    }
};

// By the whole block. If some centroid is at m from the centre of a ball of radius r, every point in the ball
// has it within m + r. So none of them wants a centroid that is further than m + 2 r from the centre. Nor
// does any want one whose half of space, beyond the plane midway between the two centroids, misses the ball.
template <int Steps>
__device__ NearCentroids<Steps> centroids_near(const tensor::Ball<Steps> ball, const Pass<Steps>& pass) {
    __shared__ short labels[kmeans_max_k];
    __shared__ tensor::Frame<Steps> frame;
    const int warp = threadIdx.x / 32;
    const int rounds = tensor::divide_up(pass.k, block_size);
    const int first = warp * rounds * 32 + lane();  // Each warp takes a quarter, 32 in each round.
    const auto label = [&](int round) { return min(first + 32 * round, pass.k - 1); };
    const auto squared = [&](int c) { return squared_distance(ball.centre, pass.centroids[c]); };
    float marked = 3e38f;  // The least squared distance, with the centroid's label in its last bits.
#pragma unroll 4
    for (int round = 0; round < rounds; ++round) {
        const int bits = (__float_as_int(squared(label(round))) & -kmeans_max_k) | label(round);
        marked = __int_as_float(min(__float_as_int(marked), bits));
    }
    const Point<Steps> best = pass.centroids[__float_as_int(tensor::block_min(marked)) % kmeans_max_k];
    const float least = squared_distance(ball.centre, best);
    // The margins cover rounding and underflow.
    const float diameter = 2.0002f * sqrtf(ball.squared_radius) + 1e-17f;
    const float reach = 1.0001f * sqrtf(least) + diameter;
    if (threadIdx.x == 0) frame = tensor::Frame<Steps>::around(ball.centre, 4 * reach * reach);

    const float per_diameter = 1 / diameter;
    unsigned kept = 0;  // A bit for each round.
#pragma unroll 4
    for (int round = 0; round < rounds; ++round) {
        const float own = squared(label(round));
        const float lead = fmaxf(0.9999f * own - least - 1e-30f, 0) * per_diameter;
        const bool keeps =
            own <= reach * reach && lead * lead <= squared_distance(best, pass.centroids[label(round)]);
        kept |= unsigned{keeps && first + 32 * round < pass.k} << round;
    }
    const int of_warp = static_cast<int>(tensor::of_each_warp(tensor::sum_over<32>(__popc(kept))));
    int place = tensor::sum_over<4>(lane() % 4 < warp ? of_warp : 0);
    for (int round = 0; round < rounds; ++round) {
        const bool keeps = (kept >> round & 1U) != 0;
        const unsigned keepers = __ballot_sync(all_lanes, keeps);
        if (keeps)
            labels[place + __popc(keepers & ((1U << lane()) - 1))] = static_cast<short>(first + 32 * round);
        place += __popc(keepers);
    }
    __syncthreads();  // Every thread is about to read the list.
    return {pass.centroids, tensor::sum_over<4>(of_warp), labels, &frame};
}

constexpr int twins_per_thread = 16;

// A centroid that repeats an earlier one can win no point, but would leave that one's points too close to
// call. So it is moved out of reach for this pass. Every writer stores the same value.
template <int Steps>
__global__ void twin_kernel(Pass<Steps> pass, const float* centroids) {
    const int c = blockIdx.x * block_size + threadIdx.x;
    const int first = blockIdx.y * twins_per_thread;
    if (c >= pass.k || first >= c) return;
    const tensor::Points all{centroids, pass.k, pass.points.dims};
    unsigned suspects = 0;
#pragma unroll
    for (int i = 0; i < twins_per_thread; ++i)
        suspects |= unsigned{all.at(first + i, 0) == all.at(c, 0)} << i;
    for (int i = 0; suspects >> i != 0 && first + i < c; ++i) {
        if (squared_distance(all.padded<Steps>(c), all.padded<Steps>(first + i)) == 0)
            pass.centroids[c].x[0] = INFINITY;
    }
}

}  // namespace record
