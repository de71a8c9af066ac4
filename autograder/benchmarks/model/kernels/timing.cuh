// What the programs in this folder share. Each prints a line "JOB/VERSION MILLISECONDS" for each kernel. The
// versions of one job compute the same thing. The program's argument is how often to time each.
#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

inline int repeats = 1;

inline void begin(int argc, char** argv) {
    if (argc > 1) repeats = std::atoi(argv[1]);
}

/// The first run is not timed.
template <class Work>
void measure(const char* name, Work work) {
    cudaEvent_t start;
    cudaEvent_t end;
    cudaEventCreate(&start);
    cudaEventCreate(&end);
    std::vector<float> times(repeats);
    work();
    cudaDeviceSynchronize();
    for (float& time : times) {
        cudaEventRecord(start);
        work();
        cudaEventRecord(end);
        cudaEventSynchronize(end);
        cudaEventElapsedTime(&time, start, end);
    }
    if (cudaGetLastError() != cudaSuccess) std::exit(1);
    std::sort(times.begin(), times.end());
    std::printf("%s %.4g\n", name, times[times.size() / 2]);
}

inline unsigned scrambled(unsigned x) {
    x = (x ^ x >> 16) * 0x45D9F3BU;
    x = (x ^ x >> 16) * 0x45D9F3BU;
    return x ^ x >> 16;
}

/// A device array whose element i is `element(i)`.
template <class T, class Element>
T* array_of(int count, Element element) {
    std::vector<T> host(count);
    for (int i = 0; i < count; ++i) host[i] = element(i);
    T* device = nullptr;
    cudaMalloc(&device, sizeof(T) * count);
    cudaMemcpy(device, host.data(), sizeof(T) * count, cudaMemcpyHostToDevice);
    return device;
}

/// Between 0 and 1.
inline float* random_floats(int count) {
    return array_of<float>(count, [](int i) { return (scrambled(i) >> 8) * 0x1p-24f; });
}

__device__ inline int thread_index() {
    return blockIdx.x * blockDim.x + threadIdx.x;
}
