// The grid does not grow with n.
// Exercise: 1.1
// Verdict: wrong-answer
// Finding: unwritten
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
    kernel<<<100, 512>>>(a, b, c, n, terms);
}
