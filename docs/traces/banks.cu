// Each thread keeps a value in two shared tables, which differ only in the order of their indices.
#include <cstdio>
#include <numeric>
#include <vector>

#include "cuda_check.hpp"

constexpr int n = 32;

__global__ void keep(const float* in, float* out) {
    __shared__ float thread_first[n][16];
    __shared__ float thread_last[16][n];
    const unsigned t = threadIdx.x;
    thread_first[t][0] = in[t];
    thread_last[0][t] = in[t];
    __syncthreads();
    out[t] = thread_first[n - 1 - t][0] + thread_last[0][n - 1 - t];
}

int main() {
    std::vector<float> values(n);
    std::iota(values.begin(), values.end(), 0.0F);
    float* in = nullptr;
    float* out = nullptr;
    CUDA_CHECK(cudaMalloc(&in, n * sizeof(float)));
    CUDA_CHECK(cudaMalloc(&out, n * sizeof(float)));
    CUDA_CHECK(cudaMemcpy(in, values.data(), n * sizeof(float), cudaMemcpyHostToDevice));

    keep<<<1, n>>>(in, out);

    CUDA_CHECK(cudaMemcpy(values.data(), out, n * sizeof(float), cudaMemcpyDeviceToHost));
    std::printf("out[0] = %g, out[1] = %g\n", values[0], values[1]);
    CUDA_CHECK(cudaFree(in));
    CUDA_CHECK(cudaFree(out));
}
