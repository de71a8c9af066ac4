// A pass with many clusters. Tensor cores find the eight centroids among which a point's nearest lies, and
// direct differences choose among those. If another eight come too close to call, the warp searches all
// centroids directly. So the labels are as right as 4.4's.
#pragma once

#include "kmeans.hpp"
#include "record-pass.cuh"

namespace record {

using tensor::rows_per_block;
using tensor::rows_per_thread;

constexpr int undecided = -1;

// The nearest of the centroids from `first` to `end`, found by `Lanes` neighbouring lanes together.
template <int Lanes, int Steps>
__device__ int nearest_of(const Point<Steps> point, const Point<Steps>* centroids, int first, int end) {
    float least = INFINITY;
    int label = kmeans_max_k;
    const auto try_one = [&](int c) {
        const float squared = squared_distance(point, centroids[c]);
        label = squared < least ? c : label;
        least = fminf(least, squared);
    };
    if constexpr (Lanes == 4) {  // Without a loop, both loads start at once.
        try_one(min(first + lane() % 4, end - 1));
        try_one(min(first + lane() % 4 + 4, end - 1));
    } else {
        for (int c = first + lane(); c < end; c += Lanes) try_one(c);
    }
    float least_of_all = least;
#pragma unroll
    for (int offset = Lanes / 2; offset > 0; offset /= 2)
        least_of_all = fminf(least_of_all, __shfl_xor_sync(all_lanes, least_of_all, offset));
    // Ties go to the first centroid, so that a label cannot swing between two iterations.
    if (least != least_of_all) label = kmeans_max_k;
#pragma unroll
    for (int offset = Lanes / 2; offset > 0; offset /= 2)
        label = min(label, __shfl_xor_sync(all_lanes, label, offset));
    return label;
}

// Leaves in `octets` the first of the eight centroids that hold each row's nearest, or `undecided`.
template <int Steps>
__device__ void find_octets(const Pass<Steps>& pass, int* octets) {
    const tensor::Rows<Steps> rows(pass.points, blockIdx.x * rows_per_block, *pass.frame);
    // Distances are compared as integers, because one instruction takes the least of three. Their last bits
    // make room for the group's number.
    constexpr int number_bits = kmeans_max_k / tensor::group_size - 1;
    int best[rows_per_thread];
    int second[rows_per_thread];  // The best of any other group.
#pragma unroll
    for (int r = 0; r < rows_per_thread; ++r) best[r] = second[r] = __float_as_int(INFINITY);

    const int group_count = tensor::divide_up(pass.k, tensor::group_size);
#pragma unroll 2
    for (int number = 0; number < group_count; ++number) {
        int least[rows_per_thread];
#pragma unroll
        for (int tile = 0; tile < 4; ++tile) {
            rows.measure(pass.groups[number], tile, [&](int r, float a, float b) {
                const int pair = min(__float_as_int(a), __float_as_int(b));
                least[r] = tile == 0 ? pair : min(least[r], pair);
            });
        }
#pragma unroll
        for (int r = 0; r < rows_per_thread; ++r) {
            const int marked = (least[r] & ~number_bits) | number;
            second[r] = min(second[r], max(best[r], marked));
            best[r] = min(best[r], marked);
        }
    }

#pragma unroll
    for (int r = 0; r < rows_per_thread; ++r) {
        // A centroid at the squared distance d has |c|^2 <= 2 |x|^2 + 2 d. Two distances must differ by twice
        // the error that follows, and by what the group's number has changed. The margins cover that d is
        // itself inexact.
        const float d = fmaxf(__int_as_float(tensor::quad_min(best[r])), 0);
        const int limit =
            __float_as_int(d + 0x1p-14f * d + 2.1f * tensor::error<Steps>(3 * rows.norms[r] + 2 * d));
        // Otherwise a centroid outside the frame might be the nearest.
        const bool well_inside = rows.norms[r] < tensor::norm_limit / 8 && d < tensor::norm_limit / 4;
        const float contenders = tensor::quad_sum(float(best[r] <= limit) + float(second[r] <= limit));
        const bool decided = well_inside && contenders == 1;
        const int octet = (best[r] & number_bits) * tensor::group_size + lane() % 4 * 8;
        if (decided ? best[r] <= limit : lane() % 4 == 0)
            octets[tensor::row_of(r)] = decided ? octet : undecided;
    }
}

template <int Steps>
__global__ void __launch_bounds__(block_size, Steps <= 2 ? 4 : 3) many_kernel(Pass<Steps> pass) {
    __shared__ Point<Steps> points[rows_per_block];
    __shared__ int octets[rows_per_block];
    __shared__ int labels[rows_per_block];
    if (!pass.is_needed()) return;
    const int first_point = blockIdx.x * rows_per_block;
    const int count = min(rows_per_block, pass.points.count - first_point);
#pragma unroll
    for (int r = 0; r < rows_per_thread; ++r) {
#pragma unroll
        for (int d = lane() % 4, step = 0; step < Steps; ++step, d += 4)
            points[tensor::row_of(r)].x[d] = pass.points.at(first_point + tensor::row_of(r), d);
    }
    find_octets(pass, octets);
    __syncwarp();  // Each lane is about to read other lanes' points and octets.

#pragma unroll 4
    for (int r = 0; r < rows_per_thread; ++r) {
        const int row = tensor::row_of(r);
        const int label = nearest_of<4>(points[row], pass.centroids, max(octets[row], 0), pass.k);
        if (lane() % 4 == 0) labels[row] = label;
    }
    __syncwarp();  // The same for the labels.

    bool changed = false;
    for (int half = 0; half < 2; ++half) {
        const int first_row = threadIdx.x / 32 * tensor::rows_per_warp + 32 * half;
        const int row = first_row + lane();
        unsigned open = __ballot_sync(all_lanes, row < count && octets[row] == undecided);
        for (; open != 0; open &= open - 1) {
            const int other = first_row + __ffs(static_cast<int>(open)) - 1;
            const int label = nearest_of<32>(points[other], pass.centroids, 0, pass.k);
            if (other == row) labels[row] = label;
        }
        if (row < count) changed |= pass.set_label(first_point + row, labels[row]);
    }
    pass.report(changed);  // Its barrier also completes the labels.
    if (!pass.updates) return;

    // Neighbouring threads add neighbouring entries of one row, so the atomics are coalesced.
    const int at_once = block_size / pass.columns();
    const int slot = threadIdx.x / pass.columns();
    const int d = threadIdx.x % pass.columns();
    double* totals = pass.row_of_totals(blockIdx.x % pass.copies, 0) + d;
    for (int row = slot; slot < at_once && row < count; row += at_once)
        atomicAdd(totals + labels[row] * pass.columns(),
                  d < pass.points.dims ? double(points[row].x[d]) : 1.0);
}

}  // namespace record
