// Stream-ordered allocation, results that overwrite the copy of a, and two large blocks a multiprocessor.
// Exercise: 1.2
// Verdict: passed
#include "cuda_check.hpp"
#include "vector.hpp"

__global__ void replace_by_sums(float* a, const float* b, int n, int terms) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        const float x = a[i] * b[i];
        float sum = 0;
        for (int j = terms; j > 0; --j) sum += sinf(x + j);
        a[i] = sum;
    }
}

float* upload(const float* host, std::size_t bytes, cudaStream_t stream) {
    float* device = nullptr;
    CUDA_CHECK(cudaMallocAsync(&device, bytes, stream));
    CUDA_CHECK(cudaMemcpyAsync(device, host, bytes, cudaMemcpyDefault, stream));
    return device;
}

void sine_sum_host(const float* a, const float* b, float* c, std::size_t n, int terms) {
    int multiprocessors = 0;
    CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
    cudaStream_t stream;
    CUDA_CHECK(cudaStreamCreate(&stream));

    const std::size_t bytes = n * sizeof(float);
    float* device_a = upload(a, bytes, stream);
    float* device_b = upload(b, bytes, stream);
    replace_by_sums<<<2 * multiprocessors, 1024, 0, stream>>>(device_a, device_b, n, terms);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaFreeAsync(device_b, stream));
    CUDA_CHECK(cudaMemcpyAsync(c, device_a, bytes, cudaMemcpyDefault, stream));
    CUDA_CHECK(cudaFreeAsync(device_a, stream));

    CUDA_CHECK(cudaStreamSynchronize(stream));
    CUDA_CHECK(cudaStreamDestroy(stream));
}
