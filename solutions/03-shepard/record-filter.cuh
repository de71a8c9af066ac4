// Power 2 with distances from tensor cores, where two weights share one reciprocal.
// A block takes a tile of near queries, and puts the origin among them. The expanded distance is then good
// enough for every node but a very near one. So a lane tracks the least distance in its share of each batch,
// and a share that comes too near is done again by direct differences. The nodes are sorted too, so those
// that are near a tile spoil only a few of its batches.
#pragma once

#include <climits>

#include "point_tiles.cuh"
#include "record-direct.cuh"

namespace record {

using tensor::all_lanes;
using tensor::lane;
using tensor::rows_per_thread;

static __global__ void reorder_kernel(const float* values, const int* order, int count, float* sorted) {
    const int node = blockIdx.x * block_size + threadIdx.x;
    if (node < count) sorted[node] = values[order[node]];
}

// What one block works on.
template <int Steps>
struct Slice {
    const Point<Steps>* nodes;
    const float* values;
    int count;
    const Point<Steps>* queries;
    const int* order;  // Their numbers in the input.
};

// By the whole block. The frame reaches well beyond a sample of the nodes, and ignores one wild node among
// those. A node outside it only costs a repair. A tiny tile gets a smaller frame, or its own distances
// would underflow.
template <int Steps>
__device__ tensor::Frame<Steps> frame_for(const tensor::Tile<Steps>& tile, const Slice<Steps>& slice) {
    const int node = (lane() * tensor::warps_per_block + threadIdx.x / 32) * slice.count / block_size;
    const float farthest = tensor::max_over<32>(squared_distance(tile.centre, slice.nodes[node]));
    const float usual = tensor::min_over<4>(tensor::of_each_warp(farthest));
    const float reach = fminf(fmaxf(0x1p26f * tile.squared_radius, 4 * usual), 256 * usual);
    return tensor::Frame<Steps>::around(tile.centre, fmaxf(reach, tile.squared_radius));
}

// Since |x|^2 <= 2 |q|^2 + 2 d, the error of a squared distance d is allowed from this d on.
template <int Steps>
__device__ float least_trusted(const Job& job, float query_norm) {
    return __fdividef(tensor::error<Steps>(3 * query_norm),
                      fmaxf(allowed_error(job) - 2 * tensor::error_share<Steps>, 1e-20f));
}

// By the whole warp. Bit r of a lane's `failed` asks for its row r and its 32 columns of the batch, which
// must be full.
template <int Steps>
__device__ void repair(const Job& job, const Slice<Steps>& slice, int first, unsigned failed,
                       float2* repaired) {
    for (unsigned owners = __ballot_sync(all_lanes, failed != 0); owners != 0; owners &= owners - 1) {
        const int owner = __ffs(static_cast<int>(owners)) - 1;
        const int node = first + lane() / 8 * tensor::group_size + owner % 4 * 8 + lane() % 8;
        const float value = slice.values[node];
        for (unsigned rows = __shfl_sync(all_lanes, failed, owner); rows != 0; rows &= rows - 1) {
            const int row = tensor::row_of(__ffs(static_cast<int>(rows)) - 1, owner);
            const float squared = squared_distance(slice.queries[row], slice.nodes[node]);
            if (squared == 0) {
                atomicAdd(&job.sums[slice.order[row]].hits, 1.0f);
                atomicAdd(&job.sums[slice.order[row]].hit_values, value);
            }
            const float weight = squared > 0 ? reciprocal(squared) : 0;
            const float2 sums{tensor::sum_over<32>(weight), tensor::sum_over<32>(weight * value)};
            if (lane() == 0) repaired[row] = {repaired[row].x + sums.x, repaired[row].y + sums.y};
        }
    }
}

// By the whole warp. Whether repair_all would be quicker.
__device__ inline bool are_many(unsigned failed) {
    return __any_sync(all_lanes, failed != 0) && tensor::sum_over<32>(__popc(failed)) > 48;
}

// By the whole warp: all its rows and all columns of the batch. A lane takes two rows.
template <int Steps>
__device__ void repair_all(const Job& job, const Slice<Steps>& slice, int first, int row_count,
                           float2* repaired) {
    const int first_row = tensor::first_row_of_warp() + lane();
    const Point<Steps> own[2] = {slice.queries[min(first_row, row_count - 1)],
                                 slice.queries[min(first_row + 32, row_count - 1)]};
    Sums sums[2] = {};
#pragma unroll 2
    for (int node = first; node < min(first + tensor::batch_size, slice.count); ++node) {
        const float value = slice.values[node];
#pragma unroll
        for (int j = 0; j < 2; ++j) {
            const float squared = squared_distance(own[j], slice.nodes[node]);
            if (squared == 0) {
                sums[j].hits += 1;
                sums[j].hit_values += value;
            } else {
                const float weight = reciprocal(squared);
                sums[j].weights += weight;
                sums[j].values += weight * value;
            }
        }
    }
    __syncwarp();  // In `repair`, the first lane adds to all rows.
#pragma unroll
    for (int j = 0; j < 2; ++j) {
        const int row = first_row + 32 * j;
        repaired[row] = {repaired[row].x + sums[j].weights, repaired[row].y + sums[j].values};
        if (row >= row_count || sums[j].hits == 0) continue;
        atomicAdd(&job.sums[slice.order[row]].hits, sums[j].hits);
        atomicAdd(&job.sums[slice.order[row]].hit_values, sums[j].hit_values);
    }
    __syncwarp();  // The same.
}

template <int Steps>
__global__ void __launch_bounds__(block_size, tensor::blocks_per_sm<Steps>)
    filter_kernel(Job job, tensor::Tiling<Steps> tiling, const Point<Steps>* nodes, const float* values) {
    // A fast warp stores the next batch while a slow one still reads this one.
    __shared__ tensor::Batch<Steps> batches[2];
    __shared__ float2 batch_values[2][tensor::batch_size / 2];
    __shared__ float2 repaired[tensor::rows_per_block];  // Weights and values.
    __shared__ tensor::Frame<Steps> frame;               // Registers are short, so these two wait here.
    __shared__ int limits[rows_per_thread][block_size];
    const tensor::Tile<Steps>& tile = tiling.tiles[blockIdx.x];
    const int row_count = tile.count;
    if (row_count == 0) return;
    const int start = blockIdx.y * slice_size;
    const Slice<Steps> slice{nodes + start, values + start, min(slice_size, job.nodes.count - start),
                             tiling.points + tile.first, tiling.order + tile.first};
    const tensor::Frame<Steps> chosen = frame_for(tile, slice);
    if (threadIdx.x == 0) frame = chosen;
    repaired[threadIdx.x] = repaired[block_size + threadIdx.x] = {0, 0};
    __syncthreads();  // Every thread is about to read the frame.

    const tensor::Rows<Steps> rows(slice.queries, row_count, chosen);
    // Distances are compared as integers, because one instruction takes the least of three.
#pragma unroll
    for (int r = 0; r < rows_per_thread; ++r) {
        const bool is_spare = tensor::row_of(r) >= row_count;
        limits[r][threadIdx.x] =
            is_spare ? INT_MIN : __float_as_int(least_trusted<Steps>(job, rows.norms[r]));
    }
    float2 totals[rows_per_thread] = {};
    for (int first = 0, side = 0; first < slice.count; first += tensor::batch_size, side ^= 1) {
        const int node = min(first + int(threadIdx.x), slice.count - 1);
        // A column outside the frame gives negative distances, which ask for a repair.
        batches[side].store(slice.nodes[node], frame, false, -tensor::norm_limit);
        float2& pair = batch_values[side][threadIdx.x / 2];
        (threadIdx.x % 2 == 0 ? pair.x : pair.y) = slice.values[node];
        __syncthreads();  // Every warp is about to read the others' columns.

        if (tensor::first_row_of_warp() < row_count) {
            float2 sums[rows_per_thread] = {};
            int nearest[rows_per_thread];
#pragma unroll
            for (int& bits : nearest) bits = INT_MAX;
#pragma unroll
            for (int strip = 0; strip < 4 * tensor::groups_per_batch; ++strip) {
                const float2 f = batch_values[side][strip / 4 * 16 + lane() % 4 * 4 + strip % 4];
                rows.measure(batches[side], strip, [&](int r, float a, float b) {
                    nearest[r] = min(nearest[r], min(__float_as_int(a), __float_as_int(b)));
                    const float inverse = reciprocal(a * b);  // 1 / a + 1 / b = (b + a) / (a b).
                    sums[r].x += (b + a) * inverse;
                    sums[r].y += (f.x * b + f.y * a) * inverse;
                });
            }
            unsigned failed = 0;
#pragma unroll
            for (int r = 0; r < rows_per_thread; ++r) {
                failed |= unsigned{nearest[r] < limits[r][threadIdx.x]} << r;
            }
            if (first + tensor::batch_size > slice.count || are_many(failed)) {
                repair_all(job, slice, first, row_count, repaired);
                continue;
            }
#pragma unroll
            for (int r = 0; r < rows_per_thread; ++r) {
                if ((failed >> r & 1U) == 0) totals[r] = {totals[r].x + sums[r].x, totals[r].y + sums[r].y};
            }
            repair(job, slice, first, failed, repaired);
        }
    }
    __syncwarp();  // Each lane is about to read the first lane's repairs.

#pragma unroll
    for (int r = 0; r < rows_per_thread; ++r) {
        const int row = tensor::row_of(r);
        const float weight = tensor::sum_over<4>(totals[r].x) * frame.scale * frame.scale + repaired[row].x;
        const float value = tensor::sum_over<4>(totals[r].y) * frame.scale * frame.scale + repaired[row].y;
        if (lane() % 4 >= 2 || row >= row_count) continue;
        Sums& target = job.sums[slice.order[row]];
        atomicAdd(lane() % 4 == 0 ? &target.weights : &target.values, lane() % 4 == 0 ? weight : value);
    }
}

}  // namespace record
