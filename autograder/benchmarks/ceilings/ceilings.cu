// Each function allocates on its first call, which is a warm-up, and keeps the memory.
#include "ceilings.hpp"
#include "cuda_check.hpp"
#include "tensor_distances.cuh"

namespace {

constexpr int block_size = 256;
constexpr int chains = 8;  // Independent chains hide the latency of each multiply-add.
constexpr int unrolled = 32;

// Zeros draw less power and can move faster than real data.
__global__ void scramble(unsigned* words, std::size_t count) {
    const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < count) words[i] = static_cast<unsigned>(i) * 2654435761U;
}

void* device_array(std::size_t bytes) {
    unsigned* words = nullptr;
    CUDA_CHECK(cudaMalloc(&words, bytes));
    const std::size_t count = bytes / sizeof(unsigned);
    scramble<<<(count + block_size - 1) / block_size, block_size>>>(words, count);
    return words;
}

void* pinned_array(std::size_t bytes) {
    void* memory = nullptr;
    CUDA_CHECK(cudaMallocHost(&memory, bytes));
    return memory;
}

__global__ void multiply_add_kernel(float* results, float factor, int each) {
    float values[chains];
    for (int c = 0; c < chains; ++c) values[c] = threadIdx.x + c;
    for (int done = 0; done < each; done += chains * unrolled) {
#pragma unroll
        for (int i = 0; i < chains * unrolled; ++i)
            values[i % chains] = fmaf(values[i % chains], factor, 0.5f);
    }
    float sum = 0;
    for (const float value : values) sum += value;
    results[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

__global__ void tensor_kernel(float* results, int each) {
    constexpr int per_thread = 16 * 8 * 16 / 32;  // Of one instruction's multiply-adds.
    const unsigned word = tensor::two_halves(1.0f / (threadIdx.x + 1), -0.7f);
    float4 sums[chains] = {};
    for (int done = 0; done < each; done += chains * per_thread) {
#pragma unroll
        for (int c = 0; c < chains; ++c)
            tensor::multiply_add(sums[c], {word, word}, {word, word}, {word, word + c});
    }
    float sum = 0;
    for (const float4 each_sum : sums) sum += each_sum.x + each_sum.y + each_sum.z + each_sum.w;
    results[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

}  // namespace

void copy_on_device(std::size_t bytes, int repeats) {
    static const void* from = device_array(bytes);
    static void* to = device_array(bytes);
    for (int i = 0; i < repeats; ++i) CUDA_CHECK(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice));
}

void upload(std::size_t bytes, int repeats) {
    static const void* from = pinned_array(bytes);
    static void* to = device_array(bytes);
    for (int i = 0; i < repeats; ++i) CUDA_CHECK(cudaMemcpyAsync(to, from, bytes, cudaMemcpyHostToDevice));
}

void multiply_add(int threads, int each) {
    static void* results = device_array(threads * sizeof(float));
    multiply_add_kernel<<<threads / block_size, block_size>>>(static_cast<float*>(results), 0.999f, each);
}

void tensor_multiply_add(int threads, int each) {
    static void* results = device_array(threads * sizeof(float));
    tensor_kernel<<<threads / block_size, block_size>>>(static_cast<float*>(results), each);
}
