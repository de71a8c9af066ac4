// A single block walks the whole array.
// Exercise: 1.1
// Verdict: too-slow
// Finding: speed
#include "vector.hpp"

__device__ float sum_at(float x, int terms) {
    float sum = 0;
    for (int j = 1; j <= terms; ++j) sum += sinf(j + x);
    return sum;
}

__global__ void kernel(const float* a, const float* b, float* c, std::size_t n, int terms) {
    for (std::size_t i = threadIdx.x; i < n; i += blockDim.x) c[i] = sum_at(a[i] * b[i], terms);
}

void sine_sum(const float* a, const float* b, float* c, std::size_t n, int terms) {
    kernel<<<1, 1024>>>(a, b, c, n, terms);
}
