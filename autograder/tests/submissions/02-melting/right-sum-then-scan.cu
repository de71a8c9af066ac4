// Two kernels with no barrier: each warp sums a stretch, and then scans it from the sum of those before it.
// Exercise: 2.4
// Verdict: passed
#include <algorithm>

#include "melting.hpp"

constexpr int most_stretches = 4096;

__device__ double stretch_sums[most_stretches];

// Every lane gets the sum of the values from `begin` up to `end`.
template <class T>
__device__ double warp_sum(const T* values, int begin, int end) {
    double sum = 0;
    for (int i = begin + threadIdx.x; i < end; i += 32) sum += values[i];
    for (int step = 16; step > 0; step /= 2) sum += __shfl_xor_sync(~0U, sum, step);
    return sum;
}

__global__ void sum_stretches(const float* seconds, int layers, int length) {
    const int begin = blockIdx.x * length;
    const double sum = warp_sum(seconds, begin, min(begin + length, layers));
    if (threadIdx.x == 0) stretch_sums[blockIdx.x] = sum;
}

__global__ void scan_stretches(const float* seconds, int layers, int length, double* elapsed) {
    const int lane = threadIdx.x, begin = blockIdx.x * length, end = min(begin + length, layers);
    double carry = warp_sum(stretch_sums, 0, blockIdx.x);
    for (int first = begin; first < end; first += 32) {
        const int i = first + lane;
        float sum = i < end ? seconds[i] : 0;
        for (int reach = 1; reach < 32; reach *= 2) {
            const float earlier = __shfl_up_sync(~0U, sum, reach);
            if (lane >= reach) sum += earlier;
        }
        if (i < end) elapsed[i] = carry + sum;
        carry += __shfl_sync(~0U, sum, 31);
    }
}

void melt_front(const float* seconds, std::size_t layers, double* elapsed) {
    const int length = 32 * std::max<int>(layers / (32 * most_stretches) + 1, 16);
    const int stretches = (layers + length - 1) / length;
    sum_stretches<<<stretches, 32>>>(seconds, layers, length);
    scan_stretches<<<stretches, 32>>>(seconds, layers, length, elapsed);
}
