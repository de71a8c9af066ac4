// One warp adds up the coefficients on the card. A capped grid then strides over the arrays with __sincosf.
// Exercise: 1.4
// Verdict: passed
#include <algorithm>

#include "vector.hpp"

__device__ float sum_of_sines, sum_of_cosines;

__global__ void add_coefficients(int terms) {
    float sines = 0, cosines = 0;
    for (int j = 1 + threadIdx.x; j <= terms; j += 32) {
        sines += sinf(j);
        cosines += cosf(j);
    }
    for (int step = 16; step > 0; step /= 2) {
        sines += __shfl_down_sync(~0U, sines, step);
        cosines += __shfl_down_sync(~0U, cosines, step);
    }
    if (threadIdx.x > 0) return;
    sum_of_sines = sines;
    sum_of_cosines = cosines;
}

__global__ void apply(const float* __restrict__ a, const float* __restrict__ b, float* __restrict__ c,
                      int n) {
    const float sines = sum_of_sines, cosines = sum_of_cosines;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        float sine, cosine;
        __sincosf(a[i] * b[i], &sine, &cosine);
        c[i] = sines * cosine + cosines * sine;
    }
}

void sine_sum(const float* a, const float* b, float* c, std::size_t n, int terms) {
    add_coefficients<<<1, 32>>>(terms);
    apply<<<std::min<std::size_t>((n + 511) / 512, 8192), 512>>>(a, b, c, n);
}
