// Cooperative groups: resident warps draw points from a counter, and each lane tests four candidates a turn.
// Exercise: 5.1
// Verdict: passed
#include <cooperative_groups.h>

#include "dbscan.hpp"
#include "workspace.hpp"

namespace cg = cooperative_groups;

__global__ void count(const float* points, int n, int dims, float limit, int min_points, int* next,
                      std::uint8_t* is_core) {
    const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    const int lane = warp.thread_rank();
    while (true) {
        const int i = warp.shfl(lane == 0 ? atomicAdd(next, 1) : 0, 0);
        if (i >= n) return;
        int missing = min_points;
        for (int first = 0; first < n && missing > 0; first += 4 * 32) {
            float squared[4] = {}, least = 0;
            for (int d = 0; d < dims && least <= limit; ++d) {
                least = INFINITY;
#pragma unroll
                for (int c = 0; c < 4; ++c) {
                    const int j = first + 32 * c + lane;
                    const float difference = j < n ? points[j * dims + d] - points[i * dims + d] : INFINITY;
                    squared[c] += difference * difference;
                    least = fminf(least, squared[c]);
                }
            }
#pragma unroll
            for (int c = 0; c < 4; ++c) missing -= __popc(warp.ballot(squared[c] <= limit));
        }
        if (lane == 0) is_core[i] = missing <= 0;
    }
}

void dbscan_core(const float* points, int n, int dims, float eps, int min_points, std::uint8_t* is_core) {
    static Workspace<int> space;
    int multiprocessors = 0;
    CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
    int* next = space.get(1);
    CUDA_CHECK(cudaMemset(next, 0, sizeof(int)));
    count<<<16 * multiprocessors, 128>>>(points, n, dims, eps * eps, min_points, next, is_core);
}
