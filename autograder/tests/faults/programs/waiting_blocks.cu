// Blocks that wait for one another, when the card holds them all and when it does not.
// Wrong: too-many-threads-to-meet timeout deadlock | holds 4 of | than fit
// Wrong: one-block-too-many timeout deadlock | holds 64 of | other 1 of
// Wrong: too-much-shared-to-meet timeout deadlock | holds 8 of
// Wrong: hundreds-of-blocks timeout deadlock | second one
// Wrong: whole-block-waits timeout deadlock
// Right: full-card-meets-twice
// Right: chain-of-lower-blocks
// Right: first-waits-for-last
#include "scenario.cuh"

__device__ void meet(unsigned* arrivals, unsigned expected) {
    __syncthreads();
    if (threadIdx.x == 0) {
        __threadfence();
        atomicAdd(arrivals, 1U);
        while (*static_cast<volatile unsigned*>(arrivals) < expected) {  // <- hundreds-of-blocks
        }
        __threadfence();
    }
    __syncthreads();
}

__global__ void meet_once(unsigned* arrivals) {
    meet(arrivals, gridDim.x);
}

__global__ void arrive(unsigned* arrivals) {
    if (threadIdx.x == 0) atomicAdd(arrivals, 1U);
}

__global__ void wait_together(unsigned* arrivals) {
    if (threadIdx.x == 0) atomicAdd(arrivals, 1U);
    while (__syncthreads_or(threadIdx.x == 0 && atomicAdd(arrivals, 0U) < gridDim.x)) {
    }
}

__global__ void pass_round(unsigned* arrivals, int* values) {
    const int next = values[(global_index() + blockDim.x) % (gridDim.x * blockDim.x)];
    meet(arrivals, gridDim.x);
    values[global_index()] = next;
    meet(arrivals, 2 * gridDim.x);
}

__global__ void take_turns(volatile int* turn) {
    if (threadIdx.x != 0) return;
    while (*turn != blockIdx.x) {
    }
    *turn = blockIdx.x + 1;
}

__global__ void wait_for_the_rest(int* ended) {
    while (blockIdx.x == 0 && atomicAdd(ended, 0) < gridDim.x - 1) {
    }
    atomicAdd(ended, 1);
}

static int blocks_that_fit(void (*kernel)(unsigned*), int threads, int shared) {
    int each = 0;
    int multiprocessors = 0;
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, kernel, threads, shared));
    check(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
    return each * multiprocessors;
}

static void launch_too_many(void (*kernel)(unsigned*), int threads, int shared = 0) {
    const int blocks = blocks_that_fit(kernel, threads, shared) + (cured ? 0 : 1);
    kernel<<<blocks, threads, shared>>>(zeros<unsigned>(1));
}

SCENARIO("too-many-threads-to-meet") {
    launch_too_many(meet_once, 1024);
}

SCENARIO("one-block-too-many") {
    launch_too_many(meet_once, 1);
}

SCENARIO("too-much-shared-to-meet") {
    launch_too_many(meet_once, 32, 30'000);
}

SCENARIO("whole-block-waits") {
    launch_too_many(wait_together, 128);
}

SCENARIO("hundreds-of-blocks") {
    (cured ? arrive : meet_once)<<<600, 64>>>(zeros<unsigned>(1));
}

SCENARIO("full-card-meets-twice") {
    constexpr int n = 64 * 64;
    int* values = counting(n);
    pass_round<<<64, 64>>>(zeros<unsigned>(1), values);
    expect_each(values, n, [](int i) { return (i + 64) % n; });
}

SCENARIO("chain-of-lower-blocks") {
    int* turn = zeros(1);
    take_turns<<<100, 1024>>>(turn);
    expect(turn, 100);
}

SCENARIO("first-waits-for-last") {
    int* ended = zeros(1);
    wait_for_the_rest<<<200, 1>>>(ended);
    expect(ended, 200);
}
