// Launch configurations that the hardware refuses, and the largest that it accepts.
// Wrong: too-many-threads launch fewer threads | !order
// Wrong: too-many-threads-in-2d launch
// Wrong: block-too-deep launch
// Wrong: zero-blocks launch Round
// Wrong: grid-too-tall launch long side | !negative
// Wrong: too-much-shared launch cudaFuncSetAttribute
// Wrong: far-too-much-shared launch smaller tiles | !cudaFuncSetAttribute
// Wrong: grid-and-block-swapped launch The order is
// Wrong: negative-blocks launch negative
// Wrong: over-launch-bounds launch smaller blocks
// Warned: many-registers launch at most 640 threads
// Warned: many-registers-unbounded launch __launch_bounds__(1024)
// Right: block-size-from-attributes
// Right: largest-block
// Right: deepest-block
// Right: tallest-grid
// Right: all-shared
#include "scenario.cuh"

constexpr int shared_limit = 48 * 1024;

__global__ void count(int* total) {
    atomicAdd(total, 1);
}

/// Forty doubles are live around the loop.
__device__ inline void smooth(double* out, int rounds) {
    constexpr int cells = 40;
    double row[cells];
#pragma unroll
    for (int i = 0; i < cells; ++i) row[i] = threadIdx.x + i;
    for (int round = 0; round < rounds; ++round) {
#pragma unroll
        for (int i = 0; i < cells; ++i) row[i] += row[(i + 1) % cells];
    }
    out[global_index()] = row[0];
}

__global__ void smooth_freely(double* out, int rounds) {
    smooth(out, rounds);
}

__global__ void __launch_bounds__(1024) smooth_within_bounds(double* out, int rounds) {
    smooth(out, rounds);
}

__global__ void __launch_bounds__(64) small_blocks() {}

SCENARIO("too-many-threads") {
    count<<<cured ? 5 : 1, cured ? 205 : 1025>>>(zeros(1));  // <- too-many-threads
}

SCENARIO("too-many-threads-in-2d") {
    count<<<1, dim3(32, cured ? 32 : 33)>>>(zeros(1));  // <- too-many-threads-in-2d
}

SCENARIO("block-too-deep") {
    count<<<1, dim3(1, 1, cured ? 64 : 65)>>>(zeros(1));  // <- block-too-deep
}

SCENARIO("zero-blocks") {
    count<<<(100 + (cured ? 255 : 0)) / 256, 256>>>(zeros(1));  // <- zero-blocks
}

SCENARIO("grid-too-tall") {
    count<<<cured ? dim3(65536) : dim3(1, 65536), 1>>>(zeros(1));  // <- grid-too-tall
}

SCENARIO("too-much-shared") {
    if (cured)
        check(cudaFuncSetAttribute(count, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_limit + 1));
    count<<<1, 32, shared_limit + 1>>>(zeros(1));  // <- too-much-shared
}

static void expect_threads(dim3 grid, dim3 block, int shared, int threads) {
    int* total = zeros(1);
    count<<<grid, block, shared>>>(total);
    expect(total, threads);
}

SCENARIO("largest-block") {
    expect_threads(1, dim3(32, 32), 0, 1024);
}

SCENARIO("deepest-block") {
    expect_threads(1, dim3(1, 1, 64), 0, 64);
}

SCENARIO("tallest-grid") {
    expect_threads(dim3(1, 65535), 1, 0, 65535);
}

SCENARIO("all-shared") {
    expect_threads(1, 32, shared_limit, 32);
}

SCENARIO("far-too-much-shared") {
    count<<<1, 32, (cured ? 1 : 2) * shared_limit>>>(zeros(1));
}

SCENARIO("grid-and-block-swapped") {
    count<<<cured ? 2000 : 32, cured ? 32 : 2000>>>(zeros(1));
}

SCENARIO("negative-blocks") {
    count<<<cured ? 3 : -3, 32>>>(zeros(1));
}

SCENARIO("over-launch-bounds") {
    small_blocks<<<1, cured ? 64 : 128>>>();
}

SCENARIO("many-registers") {
    smooth_freely<<<1, cured ? 640 : 1024>>>(unwritten<double>(1024), 2);  // <- many-registers
}

SCENARIO("many-registers-unbounded") {
    (cured ? smooth_within_bounds : smooth_freely)<<<1, 1024>>>(unwritten<double>(1024), 2);
}

SCENARIO("block-size-from-attributes") {
    cudaFuncAttributes attributes;
    check(cudaFuncGetAttributes(&attributes, smooth_freely));
    smooth_freely<<<1, attributes.maxThreadsPerBlock>>>(unwritten<double>(1024), 2);
}
