// Indices outside shared, constant, local and __device__ arrays, and the last index inside each.
// Wrong: shared-past-end out-of-bounds tile[64] | 1 above | !last block
// Wrong: shared-negative-index out-of-bounds tile[-1] | 1 below
// Wrong: dynamic-shared-in-elements out-of-bounds is in bytes
// Wrong: dynamic-shared-forgotten out-of-bounds Give one
// Wrong: shared-into-next-array out-of-bounds first[32]
// Wrong: constant-past-end out-of-bounds primes[4] | last index is 3
// Wrong: variable-past-end out-of-bounds squares[4]
// Wrong: local-past-end out-of-bounds copy[16]
// Right: shared-full
// Right: dynamic-shared-full
// Right: dynamic-shared-split
// Right: two-shared-arrays
// Right: constant-last
// Right: variable-last
// Right: local-last
#include "scenario.cuh"

__constant__ int primes[4] = {2, 3, 5, 7};
__device__ int squares[4] = {0, 1, 4, 9};

__global__ void reverse_static(int* out, int offset) {
    __shared__ int tile[64];
    const int t = threadIdx.x;
    tile[t + offset] = t;  // <- shared-past-end shared-negative-index
    __syncthreads();
    out[t] = tile[63 - t];
}

__global__ void reverse_dynamic(int* out) {
    extern __shared__ int space[];
    const int t = threadIdx.x;
    space[t] = t;  // <- dynamic-shared-in-elements dynamic-shared-forgotten
    __syncthreads();
    out[t] = space[blockDim.x - 1 - t];
}

__global__ void split_dynamic(int* out, int n) {
    extern __shared__ int space[];
    char* tags = reinterpret_cast<char*>(space + n);
    const int t = threadIdx.x;
    space[t] = t;
    tags[t] = t;
    __syncthreads();
    out[t] = space[n - 1 - t] + tags[n - 1 - t];
}

__global__ void two_arrays(int* out, int offset) {
    __shared__ int first[32];
    __shared__ int second[32];
    const int t = threadIdx.x;
    first[t] = t;
    second[t] = 100 * t;
    __syncthreads();
    const int value = first[t + offset];  // <- shared-into-next-array
    out[t] = value + second[31 - t];
}

__global__ void read_constant(int* out, int index) {
    *out = primes[index];  // <- constant-past-end
}

__global__ void read_variable(int* out, int index) {
    *out = squares[index];  // <- variable-past-end
}

__global__ void read_local(const int* in, int* out, int index) {
    int copy[16];
    for (int i = 0; i < 16; ++i) copy[i] = in[i];
    *out = copy[index];  // <- local-past-end
}

SCENARIO("shared-past-end") {
    reverse_static<<<1, 64>>>(zeros(64), cured ? 0 : 1);
}

SCENARIO("shared-negative-index") {
    reverse_static<<<1, 64>>>(zeros(64), cured ? 0 : -1);
}

SCENARIO("dynamic-shared-in-elements") {
    reverse_dynamic<<<1, 64, cured ? 64 * sizeof(int) : 64>>>(zeros(64));
}

SCENARIO("dynamic-shared-forgotten") {
    reverse_dynamic<<<1, 64, cured ? 64 * sizeof(int) : 0>>>(zeros(64));
}

SCENARIO("shared-into-next-array") {
    two_arrays<<<1, 32>>>(zeros(32), cured ? 0 : 1);
}

SCENARIO("constant-past-end") {
    read_constant<<<1, 1>>>(zeros(1), cured ? 3 : 4);
}

SCENARIO("variable-past-end") {
    read_variable<<<1, 1>>>(zeros(1), cured ? 3 : 4);
}

SCENARIO("local-past-end") {
    read_local<<<1, 1>>>(counting(16), zeros(1), cured ? 15 : 16);
}

SCENARIO("shared-full") {
    int* out = unwritten(64);
    reverse_static<<<1, 64>>>(out, 0);
    expect_each(out, 64, [](int i) { return 63 - i; });
}

SCENARIO("dynamic-shared-full") {
    int* out = unwritten(64);
    reverse_dynamic<<<1, 64, 64 * sizeof(int)>>>(out);
    expect_each(out, 64, [](int i) { return 63 - i; });
}

SCENARIO("dynamic-shared-split") {
    int* out = unwritten(37);
    split_dynamic<<<1, 37, 37 * (sizeof(int) + 1)>>>(out, 37);
    expect_each(out, 37, [](int i) { return 2 * (36 - i); });
}

SCENARIO("two-shared-arrays") {
    int* out = unwritten(32);
    two_arrays<<<1, 32>>>(out, 0);
    expect_each(out, 32, [](int i) { return i + 100 * (31 - i); });
}

SCENARIO("constant-last") {
    int* out = unwritten(1);
    read_constant<<<1, 1>>>(out, 3);
    expect(out, 7);
}

SCENARIO("variable-last") {
    int* out = unwritten(1);
    read_variable<<<1, 1>>>(out, 3);
    expect(out, 9);
}

SCENARIO("local-last") {
    int* out = unwritten(1);
    read_local<<<1, 1>>>(counting(16), out, 15);
    expect(out, 15);
}
