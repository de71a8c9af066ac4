// A pass with many clusters. It takes the points as they come, or sorted into tiles of near neighbours. A
// tile costs more to prepare, but has few candidates and accurate distances wherever the data is crowded or
// thin.
#pragma once

#include <algorithm>

#include "record-candidates.cuh"
#include "record-search.cuh"
#include "workspace.hpp"

namespace record {

// So few do not repay the tensor cores' setup.
template <int Steps>
constexpr int few_candidates = always_filters ? 8
                               : Steps == 1   ? 64
                                              : 32;

// A block's points, in shared memory.
template <int Steps>
struct Members {
    Point<Steps> points[rows_per_block];
    int numbers[rows_per_block];  // In the input.
    int labels[rows_per_block];

    // The points are `count` of `source` from `first` on. Spare rows repeat the last one.
    template <class Numbering>
    __device__ void load(const Pass<Steps>& pass, const tensor::Points& source, int first, int count,
                         Numbering in_input) {
        const auto in_source = [&](int row) { return first + min(row, count - 1); };
        int own_numbers[2];
        int own_labels[2];
#pragma unroll
        for (int j = 0; j < 2; ++j) {
            own_numbers[j] = in_input(in_source(own_row(j)));
            own_labels[j] = pass.number > 0 && own_row(j) < count ? pass.labels[own_numbers[j]] : -1;
        }
        tensor::stage_rows(source, in_source, points);
#pragma unroll
        for (int j = 0; j < 2; ++j) {
            numbers[own_row(j)] = own_numbers[j];
            labels[own_row(j)] = own_labels[j];
        }
    }

    // By the whole block. Stores the labels, and adds the points to their clusters.
    template <class Candidates>
    __device__ void conclude(const Pass<Steps>& pass, int count, const Candidates& candidates,
                             const int (&places)[2]) {
        bool changed = false;
#pragma unroll
        for (int j = 0; j < 2; ++j) {
            const int row = own_row(j);
            const int label = candidates.label(places[j]);
            if (row >= count || labels[row] == label) continue;
            pass.labels[numbers[row]] = labels[row] = label;
            changed = true;
        }
        pass.report(changed);  // Its barrier also completes the labels.
        if (!pass.updates) return;

        // Neighbouring threads add neighbouring entries of one row, so the atomics are coalesced. Near points
        // often share a label, and a thread makes one atomic for each run of them.
        const int at_once = block_size / pass.columns();
        const int slot = threadIdx.x / pass.columns();
        const int d = threadIdx.x % pass.columns();
        if (slot >= at_once || slot >= count) return;
        double* totals = pass.row_of_totals(blockIdx.x % pass.copies, 0) + d;
        int run = labels[slot];
        float sum = 0;
#pragma unroll 4
        for (int row = slot; row < count; row += at_once) {
            const int label = labels[row];
            if (label != run) atomicAdd(totals + run * pass.columns(), double(sum));
            sum = (label != run ? 0 : sum) + (d < pass.points.dims ? points[row].x[d] : 1.0f);
            run = label;
        }
        atomicAdd(totals + run * pass.columns(), double(sum));
    }
};

template <int Steps>
__global__ void __launch_bounds__(block_size, tensor::blocks_per_sm<Steps>)
    plain_kernel(Pass<Steps> pass, AllCentroids<Steps> all) {
    __shared__ Members<Steps> members;
    if (!pass.is_needed()) return;
    const int first = tensor::first_row_of_block();
    const int count = min(rows_per_block, pass.points.count - first);
    members.load(pass, pass.points, first, count, [](int number) { return number; });
    int places[2] = {};
    search(members.points, count, all, places);
    members.conclude(pass, count, all, places);
}

template <int Steps>
__global__ void __launch_bounds__(block_size, Steps <= 2 ? 7 - Steps : 3)
    tiled_kernel(Pass<Steps> pass, tensor::Tiling<Steps> tiling) {
    __shared__ Members<Steps> members;
    const tensor::Tile<Steps> tile = tiling.tiles[blockIdx.x];
    if (!pass.is_needed() || tile.count == 0) return;
    members.load(pass, {tiling.points->x, pass.points.count, 4 * Steps}, tile.first, tile.count,
                 [&](int sorted) { return tiling.order[sorted]; });
    const NearCentroids<Steps> near = centroids_near<Steps>(tile, pass);
    int places[2] = {};
    if (near.count > few_candidates<Steps>) {
        search(members.points, tile.count, near, places);
    } else if (tensor::first_row_of_warp() < tile.count) {
        search_directly(members.points, near, places);
    }
    members.conclude(pass, tile.count, near, places);
}

// Counts the points of a sample that plain_kernel would leave undecided.
template <int Steps>
__global__ void __launch_bounds__(block_size)
    trial_kernel(tensor::Points points, AllCentroids<Steps> all, int* count) {
    __shared__ Point<Steps> sample[rows_per_block];
    __shared__ int octets[rows_per_block];
    tensor::stage_rows(
        points, [&](int row) { return tensor::drawn(tensor::first_row_of_block() + row, points.count); },
        sample);
    find_octets(sample, rows_per_block, all, octets);
    const int open =
        tensor::sum_over<32>(int(octets[own_row(0)] == undecided) + int(octets[own_row(1)] == undecided));
    if (lane() == 0) atomicAdd(count, open);
}

// Launches the passes of one call.
template <int Steps>
class ManyClusters {
public:
    // The centroids must have been moved. The choice of method is reviewed if `reviews` is set.
    void launch(const Pass<Steps>& pass, const float* centroids, bool reviews) {
        static Workspace<tensor::Frame<Steps>> frame;
        static Workspace<tensor::Batch<Steps, 0>> batches;
        const int batch_count = tensor::divide_up(pass.k, tensor::batch_size);
        const AllCentroids<Steps> all{pass.centroids, pass.k, frame.get(1), batches.get(batch_count)};
        // In few dimensions a tile has few neighbours, whatever the data.
        if (pass.number == 0 && Steps == 1 && pass.k >= 256) sort(pass);
        if (tiling_.tiles == nullptr) {
            if (pass.number == 0) frame_kernel<<<1, block_size>>>(pass.points, all.shared_frame);
            pack_kernel<<<batch_count, block_size>>>(all);
            if (reviews && leaves_many_undecided(pass.points, all)) sort(pass);
        }
        if (tiling_.tiles == nullptr) {
            plain_kernel<<<tensor::divide_up(pass.points.count, rows_per_block), block_size>>>(pass, all);
        } else {
            twin_kernel<<<dim3(batch_count, tensor::divide_up(pass.k, twins_per_thread)), block_size>>>(
                pass, centroids);
            tiled_kernel<<<tiling_.tile_count, block_size>>>(pass, tiling_);
        }
    }

private:
    static bool leaves_many_undecided(const tensor::Points& points, const AllCentroids<Steps>& all) {
        constexpr int blocks = always_filters ? 1 : 16;
        static Workspace<int> counter;
        CUDA_CHECK(cudaMemsetAsync(counter.get(1), 0, sizeof(int)));
        trial_kernel<<<blocks, block_size>>>(points, all, counter.get(1));
        int count = 0;
        CUDA_CHECK(cudaMemcpy(&count, counter.get(1), sizeof(int), cudaMemcpyDeviceToHost));
        return count > blocks * rows_per_block / 32;
    }

    void sort(const Pass<Steps>& pass) {
        // In few dimensions the octants make up for fewer cells, and the sort is the quicker.
        const int most = Steps == 1 ? tensor::max_cells / 2 : tensor::max_cells;
        const int cells = std::min({tensor::divide_up(pass.points.count, 2 * rows_per_block), pass.k, most});
        static tensor::Sorter<Steps> sorter;
        tiling_ = sorter.sort(pass.points, cells);
    }

    tensor::Tiling<Steps> tiling_{};
};

}  // namespace record
