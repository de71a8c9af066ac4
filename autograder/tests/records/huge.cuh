// For the tests whose points hold more than 2^31 floats. They are made and judged on the card.
#pragma once

#include <chrono>
#include <cstdio>

#include "cuda_check.hpp"

namespace huge {

constexpr int dims = 16;
constexpr int count = (1 << 27) + 1'000'003;

__device__ int mistakes = 0;

template <class Work>
__global__ void each_kernel(std::size_t items, Work work) {
    const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < items) work(i);
}

template <class Work>
void for_each(std::size_t items, Work work) {
    each_kernel<<<(items + 255) / 256, 256>>>(items, work);
    CUDA_CHECK(cudaDeviceSynchronize());
}

template <class T>
T* allocate(std::size_t items) {
    T* array = nullptr;
    CUDA_CHECK(cudaMalloc(&array, sizeof(T) * items));
    CUDA_CHECK(cudaMemset(array, 0xFF, sizeof(T) * items));
    return array;
}

struct Scatter {
    float* array;

    __device__ void operator()(std::size_t i) const {
        std::size_t bits = (i + 1) * 0x9E3779B97F4A7C15;
        bits = (bits ^ bits >> 31) * 0xBF58476D1CE4E5B9;
        array[i] = static_cast<float>(bits >> 40) * 0x1p-24f;
    }
};

// Numbers from 0 to 1. A shorter array is the start of a longer one.
inline float* scattered(std::size_t items) {
    auto* array = allocate<float>(items);
    for_each(items, Scatter{array});
    return array;
}

__device__ inline double squared_distance(const float* a, const float* b) {
    double sum = 0;
    for (int d = 0; d < dims; ++d) sum += (double(a[d]) - b[d]) * (double(a[d]) - b[d]);
    return sum;
}

// Runs the job and then the judge, which counts `mistakes`. Returns the program's exit status.
template <class Job, class Judge>
int try_out(Job job, std::size_t judged, Judge judge) {
    const auto start = std::chrono::steady_clock::now();
    job();
    CUDA_CHECK(cudaDeviceSynchronize());
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    for_each(judged, judge);
    int found = 0;
    CUDA_CHECK(cudaMemcpyFromSymbol(&found, mistakes, sizeof found));
    std::printf("%d points in %d-D took %.2f s, and %d of %zu judged are wrong.\n", count, dims, time.count(),
                found, judged);
    return found == 0 ? 0 : 1;
}

}  // namespace huge
