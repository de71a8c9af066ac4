// Races in shared memory. Most kernels take a switch that leaves out one barrier.
// Wrong: no-barrier-after-load race after the write | !another
// Wrong: no-barrier-before-reload race after the read | next pass writes
// Wrong: reverse race after the write | tile[
// Wrong: no-barrier-in-tree race end of each pass
// Wrong: no-syncwarp race __syncwarp
// Wrong: no-syncwarp-volatile race __syncwarp
// Wrong: write-write race element of its own | !blockIdx
// Wrong: scan-in-place race after the read | before the write
// Wrong: no-barrier-before-atomics race between lines
// Wrong: no-barrier-after-atomics race after the write
// Wrong: one-line-tree race end of each pass
// Wrong: interleaved-tree race end of each pass
// Wrong: plain-sums race atomicAdd
// Wrong: plain-count race atomicAdd
// Wrong: plain-count-in-one-warp race atomicAdd
// Wrong: one-writer race after the write | Both reach first,
// Wrong: rotate-on-one-line race Read into a variable
// Right: both-tile-barriers
// Right: tree
// Right: syncwarp
// Right: syncwarp-volatile
// Right: scan-in-two-steps
// Right: histogram
#include "scenario.cuh"

template <bool after_load, bool before_reload>
__global__ void sum_tiles(int* out, int tiles) {
    __shared__ int tile[64];
    const int t = threadIdx.x;
    int sum = 0;
    for (int k = 0; k < tiles; ++k) {
        tile[t] = 64 * k + t;  // <- no-barrier-after-load no-barrier-before-reload
        if (after_load) __syncthreads();
        sum += tile[63 - t];  // <- no-barrier-after-load no-barrier-before-reload
        if (before_reload) __syncthreads();
    }
    out[t] = sum;
}

template <bool wait>
__global__ void reverse(int* out) {
    __shared__ int tile[256];
    tile[threadIdx.x] = static_cast<int>(threadIdx.x);  // <- reverse
    if (wait) __syncthreads();
    out[threadIdx.x] = tile[255 - threadIdx.x];  // <- reverse
}

template <bool wait>
__global__ void tree(int* out) {
    __shared__ int sums[128];
    const int t = threadIdx.x;
    sums[t] = t;
    __syncthreads();
    for (int stride = blockDim.x / 2; stride > 0; stride /= 2) {
        if (t < stride) {
            const int other = sums[t + stride];  // <- no-barrier-in-tree
            sums[t] += other;                    // <- no-barrier-in-tree
        }
        if (wait) __syncthreads();
    }
    if (t == 0) *out = sums[0];
}

__global__ void swap_in_warp(int* out, bool wait) {
    __shared__ int slots[32];
    const int t = threadIdx.x;
    slots[t] = t;  // <- no-syncwarp
    if (wait) __syncwarp();
    out[t] = slots[t ^ 1];  // <- no-syncwarp
}

__global__ void volatile_tree(int* out, bool wait) {
    __shared__ volatile int sums[32];
    const int t = threadIdx.x;
    sums[t] = t;
    __syncwarp();
    for (int stride = blockDim.x / 2; stride > 0; stride /= 2) {
        if (t < stride) {
            const int other = sums[t + stride];  // <- no-syncwarp-volatile
            sums[t] = sums[t] + other;           // <- no-syncwarp-volatile
        }
        if (wait) __syncwarp();
    }
    if (t == 0) *out = sums[0];
}

__global__ void share_slots(int* out, int used) {
    __shared__ int slots[64];
    const int t = threadIdx.x;
    slots[t % used] = t;  // <- write-write
    __syncthreads();
    out[t] = slots[t / 2];
}

template <bool wait>
__global__ void scan(int* out) {
    __shared__ int sums[64];
    const int t = threadIdx.x;
    sums[t] = t;
    __syncthreads();
    for (int step = 1; step < blockDim.x; step *= 2) {
        int left = 0;
        if (t >= step) left = sums[t - step];  // <- scan-in-place
        if (wait) __syncthreads();
        sums[t] += left;  // <- scan-in-place
        __syncthreads();
    }
    out[t] = sums[t];
}

__global__ void histogram(int* out, bool before, bool after) {
    __shared__ int bins[8];
    const int t = threadIdx.x;
    if (t < 8) bins[t] = 0;  // <- no-barrier-before-atomics
    if (before) __syncthreads();
    atomicAdd(&bins[t / 8], 1);  // <- no-barrier-before-atomics no-barrier-after-atomics
    if (after) __syncthreads();
    if (t < 8) out[t] = bins[t];  // <- no-barrier-after-atomics
}

template <bool wait>
__global__ void one_line_tree(int* out, bool interleaved) {
    __shared__ int sums[128];
    const int t = threadIdx.x;
    sums[t] = t;
    __syncthreads();
    for (int step = 1; step < blockDim.x; step *= 2) {
        const int active = blockDim.x / 2 / step;
        const int k = interleaved ? step : active;
        const int i = interleaved ? 2 * step * t : t;
        if (t < active) sums[i] += sums[i + k];  // <- one-line-tree interleaved-tree
        if (wait) __syncthreads();
    }
    if (t == 0) *out = sums[0];
}

template <bool atomic>
__global__ void plain_sums(int* out, int columns) {
    __shared__ int sums[16];
    const int t = threadIdx.x;
    if (t < columns) sums[t] = 0;
    __syncthreads();
    for (int k = 0; k < columns; ++k) {
        if (atomic) atomicAdd(&sums[k], t + k);
        if (!atomic) sums[k] += t + k;  // <- plain-sums
    }
    __syncthreads();
    if (t < columns) out[t] = sums[t];
}

template <bool atomic>
__global__ void plain_count(int* out) {
    __shared__ int count;
    if (threadIdx.x == 0) count = 0;
    __syncthreads();
    if (atomic) atomicAdd(&count, 1);
    if (!atomic) ++count;  // <- plain-count plain-count-in-one-warp
    __syncthreads();
    if (threadIdx.x == 0) *out = count;
}

template <bool wait>
__global__ void subtract_first(int* data) {
    __shared__ int first;
    if (threadIdx.x == 0) first = data[0];  // <- one-writer
    if (wait) __syncthreads();
    data[threadIdx.x] -= first;  // <- one-writer
}

template <bool wait>
__global__ void rotate(int* out) {
    __shared__ int ring[64];
    const int t = threadIdx.x;
    ring[t] = t;
    __syncthreads();
    if (wait) {
        const int next = ring[(t + 1) % 64];
        __syncthreads();
        ring[t] = next;
    } else {
        ring[t] = ring[(t + 1) % 64];  // <- rotate-on-one-line
    }
    __syncthreads();
    out[t] = ring[t];
}

SCENARIO("no-barrier-after-load") {
    (cured ? sum_tiles<true, true> : sum_tiles<false, true>)<<<1, 64>>>(zeros(64), 2);
}

SCENARIO("no-barrier-before-reload") {
    (cured ? sum_tiles<true, true> : sum_tiles<true, false>)<<<1, 64>>>(zeros(64), 2);
}

SCENARIO("reverse") {
    (cured ? reverse<true> : reverse<false>)<<<1, 256>>>(unwritten(256));
}

SCENARIO("no-barrier-in-tree") {
    (cured ? tree<true> : tree<false>)<<<1, 128>>>(zeros(1));
}

SCENARIO("no-syncwarp") {
    swap_in_warp<<<1, 32>>>(zeros(32), cured);
}

SCENARIO("no-syncwarp-volatile") {
    volatile_tree<<<1, 32>>>(zeros(1), cured);
}

SCENARIO("write-write") {
    share_slots<<<1, 64>>>(zeros(64), cured ? 64 : 32);
}

SCENARIO("scan-in-place") {
    (cured ? scan<true> : scan<false>)<<<1, 64>>>(zeros(64));
}

SCENARIO("no-barrier-before-atomics") {
    histogram<<<1, 64>>>(zeros(8), cured, true);
}

SCENARIO("no-barrier-after-atomics") {
    histogram<<<1, 64>>>(zeros(8), true, cured);
}

SCENARIO("one-line-tree") {
    (cured ? one_line_tree<true> : one_line_tree<false>)<<<1, 128>>>(zeros(1), false);
}

SCENARIO("interleaved-tree") {
    (cured ? one_line_tree<true> : one_line_tree<false>)<<<1, 128>>>(zeros(1), true);
}

SCENARIO("plain-sums") {
    (cured ? plain_sums<true> : plain_sums<false>)<<<1, 64>>>(zeros(16), 11);
}

SCENARIO("plain-count") {
    (cured ? plain_count<true> : plain_count<false>)<<<1, 64>>>(zeros(1));
}

SCENARIO("plain-count-in-one-warp") {
    (cured ? plain_count<true> : plain_count<false>)<<<1, 32>>>(zeros(1));
}

SCENARIO("both-tile-barriers") {
    int* out = unwritten(64);
    sum_tiles<true, true><<<1, 64>>>(out, 2);
    expect_each(out, 64, [](int i) { return 64 + 2 * (63 - i); });
}

SCENARIO("tree") {
    int* out = unwritten(1);
    tree<true><<<1, 128>>>(out);
    expect(out, sum_below(128));
}

SCENARIO("syncwarp") {
    int* out = unwritten(32);
    swap_in_warp<<<1, 32>>>(out, true);
    expect_each(out, 32, [](int i) { return i ^ 1; });
}

SCENARIO("syncwarp-volatile") {
    int* out = unwritten(1);
    volatile_tree<<<1, 32>>>(out, true);
    expect(out, sum_below(32));
}

SCENARIO("scan-in-two-steps") {
    int* out = unwritten(64);
    scan<true><<<1, 64>>>(out);
    expect_each(out, 64, [](int i) { return sum_below(i + 1); });
}

SCENARIO("histogram") {
    int* out = unwritten(8);
    histogram<<<1, 64>>>(out, true, true);
    expect_each(out, 8, [](int) { return 8; });
}

SCENARIO("one-writer") {
    (cured ? subtract_first<true> : subtract_first<false>)<<<1, 64>>>(counting(64));
}

SCENARIO("rotate-on-one-line") {
    (cured ? rotate<true> : rotate<false>)<<<1, 64>>>(zeros(64));
}
