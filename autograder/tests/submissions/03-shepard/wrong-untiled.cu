// Each pair costs few instructions, but loads its node from global memory.
// Exercise: 3.3
// Verdict: too-slow
// Finding: speed
#include <cmath>

#include "shepard.hpp"

__device__ float gap(const float* a, const float* b, int dims) {
    float squared = 0;
    for (int d = 0; d < dims; ++d) squared += (a[d] - b[d]) * (a[d] - b[d]);
    return squared;
}

template <int Dims>
__global__ void idw(const float* x, const float* f, int n, const float* q, int m, int dims, float power,
                    float* out) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= m) return;
    const float* own = q + std::size_t(i) * dims;
    float top = 0, bottom = 0;
    if (Dims > 0) {
        for (int j = 0; j < n; ++j) {
            const float weight = __fdividef(1, gap(own, x + j * Dims, Dims));
            top += weight * f[j];
            bottom += weight;
        }
    }
    if (!(bottom > 1e-15f && bottom < 1e30f)) {
        float least = INFINITY;
        for (int j = 0; j < n; ++j) least = fminf(least, gap(own, x + std::size_t(j) * dims, dims));
        top = bottom = 0;
        for (int j = 0; j < n; ++j) {
            const float squared = gap(own, x + std::size_t(j) * dims, dims);
            const float weight = squared == least ? 1 : powf(least / squared, power / 2);
            top += weight * f[j];
            bottom += weight;
        }
    }
    out[i] = top / bottom;
}

void shepard(const float* x, const float* f, int n, const float* q, int m, int dims, float power,
             float* out) {
    const auto kernel = dims == 8 && power == 2 ? idw<8> : idw<0>;
    kernel<<<(m + 31) / 32, 32>>>(x, f, n, q, m, dims, power, out);
}
