// Barriers that some threads go round, and early returns, which are allowed.
// Wrong: some-lanes-skip barrier skip a barrier | out of the branch
// Wrong: whole-warp-skips barrier skip a barrier
// Wrong: tree-with-barrier-inside barrier skip a barrier
// Wrong: fewer-passes barrier same number of loop passes
// Wrong: return-from-helper barrier skip a barrier
// Right: guard-around-everything
// Right: both-returns-store
// Right: return-from-loop
// Right: return-from-endless-loop
// Right: stride-loop-and-nothing-after
// Right: all-skip-then-some-return
// Right: helper-is-last
#include "scenario.cuh"

template <bool outside>
__global__ void swap_pairs(int* out, int n) {
    __shared__ int slots[64];
    const int t = threadIdx.x;
    int value = t;
    if (outside) {
        if (t < n) slots[t] = t;
        __syncthreads();
        if (t < n) value = slots[t ^ 1];
    } else if (t < n) {
        slots[t] = t;
        __syncthreads();  // <- some-lanes-skip whole-warp-skips
        value = slots[t ^ 1];
    }
    out[t] = value;
}

template <bool outside>
__global__ void sum_tree(int* out) {
    __shared__ int sums[64];
    const int t = threadIdx.x;
    sums[t] = t;
    __syncthreads();
    for (int half = blockDim.x / 2; half > 0; half /= 2) {
        if (t < half) {
            sums[t] += sums[t + half];
            if (!outside) __syncthreads();  // <- tree-with-barrier-inside
        }
        if (outside) __syncthreads();
    }
    if (t == 0) *out = sums[0];
}

__global__ void count_passes(int* out, int n, int end) {
    int passes = 0;
    for (int i = threadIdx.x; i < end; i += blockDim.x) {
        if (i < n) ++passes;
        __syncthreads();  // <- fewer-passes
    }
    out[threadIdx.x] = passes;
}

__device__ __noinline__ void mirror(int* data, int n, bool stay) {
    const int t = threadIdx.x;
    if (t >= n && !stay) return;
    const int value = t < n ? data[n - 1 - t] : 0;
    __syncthreads();  // <- return-from-helper
    if (t < n) data[t] = value;
}

__global__ void mirror_and_mark(int* data, int* marks, int n, bool stay) {
    mirror(data, n, stay);
    marks[threadIdx.x] = 1;
}

__global__ void mirror_only(int* data, int n) {
    mirror(data, n, false);
}

__global__ void guarded(int* out, int n) {
    __shared__ int slots[64];
    const int t = threadIdx.x;
    if (t < n) {
        slots[t] = t;
        __syncthreads();
        out[t] = slots[n - 1 - t];
    }
}

__global__ void pad_and_return(int* out, int n) {
    __shared__ int slots[64];
    const int t = threadIdx.x;
    int* mine = out + t;
    if (t >= n) {
        *mine = -1;
        return;
    }
    slots[t] = t;
    __syncthreads();
    *mine = slots[n - 1 - t];
}

__global__ void leave_in_turn(int* out, int rounds) {
    const int t = threadIdx.x;
    for (int round = 0; round < rounds; ++round) {
        const int leaver = out[t];
        if (leaver == round) {
            out[t] = -1;
            return;
        }
        __syncthreads();
    }
    __syncthreads();
    out[t] = 0;
}

__global__ void leave_at_last(int* out) {
    for (int round = 0;; ++round) {
        if (out[threadIdx.x] == round) {
            out[threadIdx.x] = -1;
            return;
        }
        __syncthreads();
    }
}

__global__ void stride_only(int* out, int n) {
    for (int i = threadIdx.x; i < n; i += blockDim.x) {
        __syncthreads();
        out[i] = i;
    }
}

__global__ void wait_in_odd_rounds(int* out, int rounds) {
    for (int round = 0; round < rounds; ++round) {
        if (round % 2 == 1) __syncthreads();
        ++out[threadIdx.x];
        if (threadIdx.x == round) return;
    }
}

SCENARIO("some-lanes-skip") {
    (cured ? swap_pairs<true> : swap_pairs<false>)<<<1, 32>>>(zeros(32), 10);
}

SCENARIO("whole-warp-skips") {
    (cured ? swap_pairs<true> : swap_pairs<false>)<<<1, 64>>>(zeros(64), 32);
}

SCENARIO("tree-with-barrier-inside") {
    (cured ? sum_tree<true> : sum_tree<false>)<<<1, 64>>>(zeros(1));
}

SCENARIO("fewer-passes") {
    count_passes<<<1, 64>>>(zeros(64), 100, cured ? 128 : 100);
}

SCENARIO("return-from-helper") {
    mirror_and_mark<<<1, 64>>>(counting(41), zeros(64), 41, cured);
}

SCENARIO("guard-around-everything") {
    int* out = unwritten(41);
    guarded<<<1, 64>>>(out, 41);
    expect_each(out, 41, [](int i) { return 40 - i; });
}

SCENARIO("both-returns-store") {
    int* out = unwritten(64);
    pad_and_return<<<1, 64>>>(out, 41);
    expect_each(out, 64, [](int i) { return i < 41 ? 40 - i : -1; });
}

SCENARIO("return-from-loop") {
    int* out = counting(64);
    leave_in_turn<<<1, 64>>>(out, 41);
    expect_each(out, 64, [](int i) { return i < 41 ? -1 : 0; });
}

SCENARIO("return-from-endless-loop") {
    int* out = counting(64);
    leave_at_last<<<1, 64>>>(out);
    expect_each(out, 64, [](int) { return -1; });
}

SCENARIO("stride-loop-and-nothing-after") {
    int* out = unwritten(100);
    stride_only<<<1, 64>>>(out, 100);
    expect_each(out, 100, [](int i) { return i; });
}

SCENARIO("all-skip-then-some-return") {
    int* out = zeros(64);
    wait_in_odd_rounds<<<1, 64>>>(out, 6);
    expect_each(out, 64, [](int i) { return i < 6 ? i + 1 : 6; });
}

SCENARIO("helper-is-last") {
    int* data = counting(41);
    mirror_only<<<1, 64>>>(data, 41);
    expect_each(data, 41, [](int i) { return 40 - i; });
}
