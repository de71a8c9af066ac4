// Sorts points into *tiles* of near neighbours, for the record kernels. A block then takes one tile.
//
// Some of the points are drawn as *pivots*, and the points that are nearest to one pivot form its *cell*. A
// tile never spans two cells. Unlike a grid, cells follow the data: they are small where it is dense, and
// seldom join two clusters. Any cells give right answers, so rough distances will do. Within a cell, points
// are in order of their *octant*: the side of the pivot on which they lie in each of the first three
// dimensions.
#pragma once

#include <cmath>
#include <cstddef>

#include "cuda_check.hpp"
#include "tensor_distances.cuh"
#include "workspace.hpp"

namespace tensor {

constexpr int max_cells = 1024;
constexpr int octants = 8;
// A cell has a counter for each octant, and a line of the cache to itself, since atomics on one line would
// wait for each other.
constexpr int counter_pitch = 32;

template <int Steps>
struct Ball {
    Point<Steps> centre;
    float squared_radius;
};

template <int Steps>
struct Tile : Ball<Steps> {
    int first;  // Its place in the sorted order.
    int count;  // At most rows_per_block. The last tiles have none.
};

template <int Steps>
struct Tiling {
    Tile<Steps>* tiles;
    int tile_count;
    Point<Steps>* points;  // Sorted.
    int* order;            // For each of those, its number in the input.
};

// The counter of a point's cell and octant, and its place among the points that it counts.
struct Seat {
    int counter;
    int rank;
};

// Draw number i from so many points. Steps of the golden ratio spread over them, and fall into no rhythm that
// they might have.
__device__ inline int drawn(unsigned i, int count) {
    return static_cast<int>(__umulhi(i * 0x9E3779B9U, count));
}

// By the whole block, whose threads have two points each.
template <int Steps>
__device__ Ball<Steps> ball_around(const Point<Steps> (&own)[2]) {
    Point<Steps> centre;
#pragma unroll
    for (int d = 0; d < 4 * Steps; ++d) centre.x[d] = block_sum(own[0].x[d] + own[1].x[d]) / (2 * block_size);
    const float farther = fmaxf(squared_distance(own[0], centre), squared_distance(own[1], centre));
    return {centre, block_max(farther)};
}

template <int Steps>
__global__ void draw_kernel(Points points, int cells, Point<Steps>* pivots, int* counters) {
    const unsigned cell = blockIdx.x * block_size + threadIdx.x;
    if (cell >= cells) return;
    pivots[cell] = points.padded<Steps>(drawn(cell, points.count));
    for (int octant = 0; octant < octants; ++octant) counters[cell * counter_pitch + octant] = 0;
}

// They are numbered in Gray's code, so each touches the next.
template <int Steps>
__device__ int octant_of(const Point<Steps>& point, const Point<Steps>& pivot) {
    int octant = 0;
    for (int d = 0; d < 3; ++d) octant = 2 * octant + (octant % 2 ^ int(point.x[d] > pivot.x[d]));
    return octant;
}

// By the whole block. Leaves the number of a near pivot for each row in `found`.
template <int Steps>
__device__ void find_pivots(const Point<Steps>* own, const Point<Steps>* pivots, int cells, int* found) {
    __shared__ Batch<Steps> batch;
    const Point<Steps> origin = own[0];
    float reach = 0;
    for (int row = threadIdx.x; row < rows_per_block; row += block_size)
        reach = fmaxf(reach, squared_distance(own[row], origin));
    for (int cell = threadIdx.x; cell < cells; cell += block_size)
        reach = fmaxf(reach, squared_distance(pivots[cell], origin));
    const auto frame = Frame<Steps>::around(origin, block_max(reach));
    const Rows<Steps> rows(own, rows_per_block, frame);

    // Distances are compared as integers, with the pivot's number in their last bits.
    int best[rows_per_thread];
#pragma unroll
    for (int& bits : best) bits = __float_as_int(INFINITY);
    for (int first = 0; first < cells; first += batch_size) {
        const int cell = first + threadIdx.x;
        batch.store(pivots[min(cell, cells - 1)], frame, cell >= cells);
        __syncthreads();  // Every warp is about to read the others' columns.
#pragma unroll 4
        for (int strip = 0; strip < 4 * groups_per_batch; ++strip) {
            const int number = first + column_of(strip);
            rows.measure(batch, strip, [&](int r, float a, float b) {
                const int left = (__float_as_int(a) & -max_cells) | number;
                const int right = (__float_as_int(b) & -max_cells) | (number + 1);
                best[r] = min(best[r], min(left, right));
            });
        }
        __syncthreads();  // A fast warp must not store the next batch while a slow one still reads this one.
    }
#pragma unroll
    for (int r = 0; r < rows_per_thread; ++r) {
        const int cell = min_over<4>(best[r]) & (max_cells - 1);
        if (lane() % 4 == 0) found[row_of(r)] = min(cell, cells - 1);
    }
}

template <int Steps>
__global__ void __launch_bounds__(block_size, blocks_per_sm<Steps>)
    seat_kernel(Points points, const Point<Steps>* pivots, int cells, int* counters, Seat* seats) {
    __shared__ Point<Steps> own[rows_per_block];
    __shared__ int found[rows_per_block];
    const int first = first_row_of_block();
    stage_rows(
        points, [&](int row) { return min(first + row, points.count - 1); }, own);
    __syncthreads();  // The frame depends on all the rows.
    find_pivots(own, pivots, cells, found);
    __syncthreads();  // Each thread is about to read what others have found.
    for (int row = threadIdx.x; row < rows_per_block; row += block_size) {
        // Lanes that share a counter share one atomic, so a crowded cell costs little.
        const int cell = found[row];
        const int counter =
            first + row < points.count ? cell * counter_pitch + octant_of(own[row], pivots[cell]) : -1;
        const unsigned peers = __match_any_sync(all_lanes, counter);
        const int leader = __ffs(static_cast<int>(peers)) - 1;
        const bool asks = lane() == leader && counter >= 0;
        const int before = asks ? atomicAdd(&counters[counter], __popc(peers)) : 0;
        const int rank = __shfl_sync(all_lanes, before, leader) + __popc(peers & ((1U << lane()) - 1));
        if (counter >= 0) seats[first + row] = {counter, rank};
    }
}

// One block, with a thread for each cell. Turns its counts into first places, and cuts it into tiles.
template <int Steps>
__global__ void __launch_bounds__(max_cells) cut_kernel(int cells, int* counters, Tiling<Steps> tiling) {
    __shared__ int2 ends[max_cells];  // The points and the tiles up to each cell.
    const int cell = threadIdx.x;
    int* own = static_cast<int*>(__builtin_assume_aligned(counters + cell * counter_pitch, 16));
    int before[octants];
    int count = 0;
    for (int octant = 0; octant < octants; ++octant) {
        before[octant] = count;
        count += own[octant];
    }
    int2 end{count, divide_up(count, rows_per_block)};
    for (int offset = 1; offset < cells; offset *= 2) {
        ends[cell] = end;
        __syncthreads();  // Each thread is about to read another's sums.
        if (cell >= offset) end = {end.x + ends[cell - offset].x, end.y + ends[cell - offset].y};
        __syncthreads();  // They must not change until then.
    }
    for (int octant = 0; octant < octants; ++octant) own[octant] = end.x - count + before[octant];
    Tile<Steps>* tile = tiling.tiles + end.y - divide_up(count, rows_per_block);
    for (int first = end.x - count; first < end.x; first += rows_per_block, ++tile) {
        tile->first = first;
        tile->count = min(rows_per_block, end.x - first);
    }
}

static __global__ void order_kernel(int count, const Seat* seats, const int* starts, int* order) {
    const int point = blockIdx.x * block_size + threadIdx.x;
    if (point < count) order[starts[seats[point].counter] + seats[point].rank] = point;
}

// A block for each tile. Copies its points, and finds a ball around them.
template <int Steps>
__global__ void gather_kernel(Points points, Tiling<Steps> tiling) {
    Tile<Steps>& tile = tiling.tiles[blockIdx.x];
    const int count = tile.count;
    if (count == 0) return;
    Point<Steps> own[2];
#pragma unroll
    for (int j = 0; j < 2; ++j) {  // A short tile's points come round again.
        const int row = j * block_size + threadIdx.x;
        own[j] = points.padded<Steps>(tiling.order[tile.first + row % count]);
        if (row < count) tiling.points[tile.first + row] = own[j];
    }
    const Ball<Steps> ball = ball_around(own);
    if (threadIdx.x == 0) static_cast<Ball<Steps>&>(tile) = ball;
}

// Declare one as `static`, like a Workspace.
template <int Steps>
class Sorter {
public:
    // `cells` is 1 to max_cells. The result holds until the next call.
    Tiling<Steps> sort(const Points& points, int cells) {
        Point<Steps>* pivots = pivots_.get(cells);
        int* counters = counters_.get(cells * counter_pitch);
        Seat* seats = seats_.get(points.count);
        const int tile_count = points.count / rows_per_block + cells;
        const Tiling<Steps> tiling{tiles_.get(tile_count), tile_count, sorted_.get(points.count),
                                   order_.get(points.count)};

        CUDA_CHECK(cudaMemsetAsync(tiling.tiles, 0, sizeof(Tile<Steps>) * tile_count));
        draw_kernel<<<divide_up(cells, block_size), block_size>>>(points, cells, pivots, counters);
        seat_kernel<<<divide_up(points.count, rows_per_block), block_size>>>(points, pivots, cells, counters,
                                                                             seats);
        cut_kernel<<<1, cells>>>(cells, counters, tiling);
        order_kernel<<<divide_up(points.count, block_size), block_size>>>(points.count, seats, counters,
                                                                          tiling.order);
        gather_kernel<<<tile_count, block_size>>>(points, tiling);
        CUDA_CHECK(cudaGetLastError());
        return tiling;
    }

private:
    Workspace<Point<Steps>> pivots_, sorted_;
    Workspace<int> counters_, order_;
    Workspace<Seat> seats_;
    Workspace<Tile<Steps>> tiles_;
};

}  // namespace tensor
