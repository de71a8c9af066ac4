// Reverses 64 values through shared memory. A barrier is missing on purpose.
#include <cstdio>
#include <numeric>
#include <vector>

#include "cuda_check.hpp"

constexpr int n = 64;

__global__ void reverse(const float* in, float* out) {
    __shared__ float tile[n];
    const unsigned t = threadIdx.x;
    tile[t] = in[t];
    out[t] = tile[n - 1 - t];
}

int main() {
    std::vector<float> values(n);
    std::iota(values.begin(), values.end(), 0.0F);
    float* in = nullptr;
    float* out = nullptr;
    CUDA_CHECK(cudaMalloc(&in, n * sizeof(float)));
    CUDA_CHECK(cudaMalloc(&out, n * sizeof(float)));
    CUDA_CHECK(cudaMemcpy(in, values.data(), n * sizeof(float), cudaMemcpyHostToDevice));

    reverse<<<1, n>>>(in, out);

    CUDA_CHECK(cudaMemcpy(values.data(), out, n * sizeof(float), cudaMemcpyDeviceToHost));
    std::printf("out[0] = %g, out[1] = %g\n", values[0], values[1]);
    CUDA_CHECK(cudaFree(in));
    CUDA_CHECK(cudaFree(out));
}
