// The threads come before the blocks. Small sizes still come out right.
// Exercise: 1.1
// Verdict: runtime-error
// Finding: launch
#include "vector.hpp"

__device__ float sum_at(float x, int terms) {
    float sum = 0;
    for (int j = 1; j <= terms; ++j) sum += sinf(j + x);
    return sum;
}

__global__ void kernel(const float* a, const float* b, float* c, std::size_t n, int terms) {
    const std::size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = sum_at(a[i] * b[i], terms);
}

void sine_sum(const float* a, const float* b, float* c, std::size_t n, int terms) {
    kernel<<<256, (n + 255) / 256>>>(a, b, c, n, terms);
}
