// Barriers and shuffles that some live threads never reach, and the same kernels when all do.
// Wrong: both-arms-by-warp barrier out of the branch | !mask
// Wrong: both-arms-within-warp barrier out of the branch | !mask
// Wrong: uneven-loop barrier same number of loop passes
// Wrong: shuffle-in-branch barrier mask of just the lanes
// Wrong: lane-outside-mask barrier exactly the lanes
// Wrong: masks-differ barrier same mask
// Right: both-arms-by-block
// Right: even-loop
// Right: shuffle-in-whole-warp-branch
// Right: lanes-inside-mask
#include "scenario.cuh"

// The arms differ on both sides of the barrier, or the compiler could merge the two barriers into one.
__global__ void both_arms(int* out, int* counts, int split) {
    const int i = global_index();
    if (i < split) {
        out[i] = 1;
        __syncthreads();  // <- both-arms-by-warp both-arms-within-warp
        atomicAdd(&counts[0], 1);
    } else {
        atomicAdd(&counts[1], 1);
        __syncthreads();  // <- both-arms-by-warp both-arms-within-warp
        out[i] = 2;
    }
}

__global__ void after_arms(int* out, int* counts, int split) {
    const int i = global_index();
    if (i < split) out[i] = 1;
    if (i >= split) atomicAdd(&counts[1], 1);
    __syncthreads();
    if (i < split) atomicAdd(&counts[0], 1);
    if (i >= split) out[i] = 2;
}

__global__ void stride_loop(int* out, int n) {
#pragma unroll 1
    for (int i = threadIdx.x; i < n; i += blockDim.x) {
        out[i] = i;
        __syncthreads();  // <- uneven-loop
    }
    out[threadIdx.x] += 1;
    __syncthreads();  // <- uneven-loop
    out[threadIdx.x] -= 1;
}

__global__ void shuffle_in_branch(int* out, int n, unsigned mask = all_lanes) {
    int value = threadIdx.x;
    if (threadIdx.x < n) {
        value = __shfl_xor_sync(mask, value, 1);  // <- shuffle-in-branch
    }
    __syncthreads();
    out[threadIdx.x] = value;
}

__global__ void broadcast(int* out, unsigned mask) {
    const int value = threadIdx.x + 10;
    out[threadIdx.x] = __shfl_sync(mask, value, 1);  // <- lane-outside-mask
}

__global__ void two_masks(int* out, unsigned first_mask) {
    out[threadIdx.x] = __ballot_sync(threadIdx.x == 0 ? first_mask : all_lanes, true);  // <- masks-differ
}

SCENARIO("both-arms-by-warp") {
    (cured ? after_arms : both_arms)<<<1, 64>>>(zeros(64), zeros(2), 32);
}

SCENARIO("both-arms-within-warp") {
    (cured ? after_arms : both_arms)<<<1, 32>>>(zeros(32), zeros(2), 10);
}

SCENARIO("uneven-loop") {
    stride_loop<<<1, 64>>>(zeros(128), cured ? 128 : 100);
}

SCENARIO("shuffle-in-branch") {
    shuffle_in_branch<<<1, 64>>>(zeros(64), 16, cured ? 0xffffU : all_lanes);
}

SCENARIO("lane-outside-mask") {
    broadcast<<<1, 32>>>(zeros(32), cured ? all_lanes : all_lanes << 1);
}

SCENARIO("both-arms-by-block") {
    int* out = unwritten(128);
    int* counts = zeros(2);
    both_arms<<<2, 64>>>(out, counts, 64);
    expect_each(out, 128, [](int i) { return i < 64 ? 1 : 2; });
    expect_each(counts, 2, [](int) { return 64; });
}

SCENARIO("even-loop") {
    int* out = unwritten(128);
    stride_loop<<<1, 64>>>(out, 128);
    expect_each(out, 128, [](int i) { return i; });
}

SCENARIO("shuffle-in-whole-warp-branch") {
    int* out = unwritten(64);
    shuffle_in_branch<<<1, 64>>>(out, 32);
    expect_each(out, 64, [](int i) { return i < 32 ? i ^ 1 : i; });
}

SCENARIO("lanes-inside-mask") {
    int* out = unwritten(20);
    broadcast<<<1, 20>>>(out, (1U << 20) - 1);
    expect_each(out, 20, [](int) { return 11; });
}

SCENARIO("masks-differ") {
    two_masks<<<1, 32>>>(zeros(32), cured ? all_lanes : 3U);
}
