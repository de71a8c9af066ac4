// The lanes of one warp take three ways: some return, and the others part at a branch.
#include <cstdio>
#include <numeric>
#include <vector>

#include "cuda_check.hpp"

constexpr int n = 24;

__global__ void halve_or_triple(const float* in, float* out) {
    const unsigned t = threadIdx.x;
    if (t >= n) return;
    if (t % 2 == 0) {
        out[t] = in[t] / 2;
    } else {
        out[t] = 3 * in[t] + 1;
    }
    out[t] += 100;
}

int main() {
    std::vector<float> values(n);
    std::iota(values.begin(), values.end(), 0.0F);
    float* in = nullptr;
    float* out = nullptr;
    CUDA_CHECK(cudaMalloc(&in, n * sizeof(float)));
    CUDA_CHECK(cudaMalloc(&out, n * sizeof(float)));
    CUDA_CHECK(cudaMemcpy(in, values.data(), n * sizeof(float), cudaMemcpyHostToDevice));

    halve_or_triple<<<1, 32>>>(in, out);

    CUDA_CHECK(cudaMemcpy(values.data(), out, n * sizeof(float), cudaMemcpyDeviceToHost));
    std::printf("out[0] = %g, out[1] = %g\n", values[0], values[1]);
    CUDA_CHECK(cudaFree(in));
    CUDA_CHECK(cudaFree(out));
}
