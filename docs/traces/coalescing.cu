// One warp reads 32 floats twice: first side by side, and then 8 apart.
#include <cstdio>
#include <numeric>
#include <vector>

#include "cuda_check.hpp"

constexpr int threads = 32;
constexpr int stride = 8;
constexpr int n = threads * stride;

__global__ void gather(const float* in, float* out) {
    const unsigned t = threadIdx.x;
    const float close = in[t];
    const float apart = in[t * stride];
    out[t] = close + apart;
}

int main() {
    std::vector<float> values(n);
    std::iota(values.begin(), values.end(), 0.0F);
    float* in = nullptr;
    float* out = nullptr;
    CUDA_CHECK(cudaMalloc(&in, n * sizeof(float)));
    CUDA_CHECK(cudaMalloc(&out, threads * sizeof(float)));
    CUDA_CHECK(cudaMemcpy(in, values.data(), n * sizeof(float), cudaMemcpyHostToDevice));

    gather<<<1, threads>>>(in, out);

    CUDA_CHECK(cudaMemcpy(values.data(), out, threads * sizeof(float), cudaMemcpyDeviceToHost));
    std::printf("out[0] = %g, out[1] = %g\n", values[0], values[1]);
    CUDA_CHECK(cudaFree(in));
    CUDA_CHECK(cudaFree(out));
}
