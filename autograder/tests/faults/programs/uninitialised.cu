// Results that depend on memory that nothing wrote. The marked line is the first to read it.
// Wrong: global-input uninitialised in[0] | does not clear | !shuffle
// Wrong: memset-in-elements uninitialised data[8] | 32 of 128 bytes | number of elements
// Wrong: through-two-kernels uninitialised
// Wrong: shared-accumulator uninitialised is total, | before the atomics
// Wrong: shared-tail uninitialised tile[ | Set every element
// Wrong: local-array uninitialised local array | !shuffle
// Wrong: atomic-on-fresh-memory uninitialised total[0] | Clear it
// Wrong: part-written-by-kernel uninitialised middle[20] | only a part
// Wrong: loaders-returned uninitialised had returned
// Wrong: shuffle-from-returned uninitialised Let every lane stay
// Wrong: no-return uninitialised `return` | !shuffle
// Right: memset-in-bytes
// Right: garbage-overwritten
// Right: shared-accumulator-cleared
// Right: shared-tail-cleared
// Right: local-array-filled
// Right: atomic-after-memset
#include "scenario.cuh"

__global__ void add_one(const int* in, int* out) {
    const int value = in[threadIdx.x];  // <- global-input memset-in-elements through-two-kernels
    out[threadIdx.x] = value + 1;
}

__global__ void triple(const int* in, int* out) {
    out[threadIdx.x] = 3 * in[threadIdx.x];
}

__global__ void shared_sum(int* out, bool clear) {
    __shared__ int total;
    const int t = threadIdx.x;
    if (clear && t == 0) total = 0;
    __syncthreads();
    atomicAdd(&total, t);  // <- shared-accumulator
    __syncthreads();
    if (t == 0) *out = total;
}

__global__ void sum_tile(int* out, int n, bool clear) {
    __shared__ int tile[64];
    const int t = threadIdx.x;
    if (clear) tile[t] = 0;
    if (t < n) tile[t] = t;
    __syncthreads();
    if (t == 0) {
        int sum = 0;
        for (int i = 0; i < blockDim.x; ++i) sum += tile[i];  // <- shared-tail
        *out = sum;
    }
}

__global__ void local_squares(int* out, int filled, int index) {
    int squares[16];
    for (int i = 0; i < filled; ++i) squares[i] = i * i;
    const int value = squares[index];  // <- local-array
    *out = value + 1;
}

__global__ void count(float* total) {
    atomicAdd(total, 1.0F);  // <- atomic-on-fresh-memory
}

__global__ void reverse_tile(int* out, int n, bool stay) {
    __shared__ int tile[64];
    const int t = threadIdx.x;
    if (t >= n && !stay) return;
    tile[t] = t < n ? t : 0;
    __syncthreads();
    out[t] = tile[63 - t] + 1;  // <- loaders-returned
}

__global__ void add_neighbour(int* out, int n, bool stay) {
    const int t = threadIdx.x;
    if (t >= n && !stay) return;
    out[t] = t + __shfl_down_sync(all_lanes, t < n ? t : 0, 1);  // <- shuffle-from-returned
}

#pragma clang diagnostic ignored "-Wreturn-type"
__device__ __noinline__ int positive_part(int x, bool always) {
    if (x > 0) return x;
    if (always) return 0;
}

__global__ void store_positive_part(int* out, int x, bool always) {
    *out = positive_part(x, always) + 1;
}

SCENARIO("global-input") {
    int* out = zeros(32);
    int* in = unwritten(32);
    if (cured) check(cudaMemset(in, 0, 32 * sizeof(int)));
    add_one<<<1, 32>>>(in, out);
    download(out, 32);
}

SCENARIO("memset-in-elements") {
    int* data = unwritten(32);
    check(cudaMemset(data, 0, cured ? 32 * sizeof(int) : 32));  // <- memset-in-elements
    add_one<<<1, 32>>>(data, data);
    download(data, 32);
}

SCENARIO("through-two-kernels") {
    int* middle = zeros(32);
    int* out = zeros(32);
    add_one<<<1, 32>>>(cured ? zeros(32) : unwritten(32), middle);
    triple<<<1, 32>>>(middle, out);
    download(out, 32);
}

SCENARIO("shared-accumulator") {
    int* out = zeros(1);
    shared_sum<<<1, 64>>>(out, cured);
    download(out, 1);
}

SCENARIO("shared-tail") {
    int* out = zeros(1);
    sum_tile<<<1, 64>>>(out, 50, cured);
    download(out, 1);
}

SCENARIO("local-array") {
    int* out = zeros(1);
    local_squares<<<1, 1>>>(out, cured ? 16 : 8, 12);
    download(out, 1);
}

SCENARIO("atomic-on-fresh-memory") {
    float* total = unwritten<float>(1);
    if (cured) check(cudaMemset(total, 0, sizeof(float)));
    count<<<2, 32>>>(total);
    download(total, 1);
}

SCENARIO("memset-in-bytes") {
    int* data = unwritten(32);
    check(cudaMemset(data, 0, 32 * sizeof(int)));
    add_one<<<1, 32>>>(data, data);
    expect_each(data, 32, [](int) { return 1; });
}

SCENARIO("garbage-overwritten") {
    int* out = unwritten(32);
    add_one<<<1, 32>>>(unwritten(32), out);
    triple<<<1, 32>>>(counting(32), out);
    expect_each(out, 32, [](int i) { return 3 * i; });
}

SCENARIO("shared-accumulator-cleared") {
    int* out = unwritten(1);
    shared_sum<<<1, 64>>>(out, true);
    expect(out, sum_below(64));
}

SCENARIO("shared-tail-cleared") {
    int* out = unwritten(1);
    sum_tile<<<1, 64>>>(out, 50, true);
    expect(out, sum_below(50));
}

SCENARIO("local-array-filled") {
    int* out = unwritten(1);
    local_squares<<<1, 1>>>(out, 13, 12);
    expect(out, 145);
}

SCENARIO("atomic-after-memset") {
    float* total = unwritten<float>(1);
    check(cudaMemset(total, 0, sizeof(float)));
    count<<<2, 32>>>(total);
    expect(total, 64.0F);
}

SCENARIO("part-written-by-kernel") {
    int* middle = unwritten(32);
    triple<<<1, cured ? 32 : 20>>>(counting(32), middle);
    add_one<<<1, 32>>>(middle, middle);
    download(middle, 32);
}

SCENARIO("loaders-returned") {
    int* out = zeros(64);
    reverse_tile<<<1, 64>>>(out, 50, cured);
    download(out, 64);
}

SCENARIO("shuffle-from-returned") {
    int* out = zeros(32);
    add_neighbour<<<1, 32>>>(out, 20, cured);
    download(out, 32);
}

SCENARIO("no-return") {
    int* out = zeros(1);
    store_positive_part<<<1, 1>>>(out, -1, cured);
    download(out, 1);
}
