// Addresses that are not a multiple of the size of the access, and casts that keep the alignment.
// Wrong: vector-load misaligned multiple of 16
// Wrong: int-among-bytes misaligned multiple of 4
// Wrong: wide-atomic misaligned multiple of 8
// Wrong: shared-doubles-after-ints misaligned multiple of 8
// Right: aligned-vector-load
// Right: aligned-int-among-bytes
// Right: aligned-shared-doubles
#include "scenario.cuh"

__global__ void sum_four(const float* in, float* out) {
    const float4 four = *reinterpret_cast<const float4*>(in);  // <- vector-load
    *out = four.x + four.y + four.z + four.w;
}

__global__ void store_int(char* bytes, int offset, int value) {
    *reinterpret_cast<int*>(bytes + offset) = value;  // <- int-among-bytes
}

__global__ void count_wide(int* words) {
    atomicAdd(reinterpret_cast<unsigned long long*>(words), 1ULL);  // <- wide-atomic
}

__global__ void doubles_after_ints(double* out, int ints) {
    extern __shared__ double space[];
    double* values = reinterpret_cast<double*>(reinterpret_cast<int*>(space) + ints);
    const int t = threadIdx.x;
    values[t] = t;  // <- shared-doubles-after-ints
    __syncthreads();
    out[t] = values[31 - t];
}

SCENARIO("vector-load") {
    sum_four<<<1, 1>>>(counting<float>(8) + (cured ? 4 : 1), zeros<float>(1));
}

SCENARIO("int-among-bytes") {
    store_int<<<1, 1>>>(zeros<char>(16), cured ? 4 : 2, 7);
}

SCENARIO("wide-atomic") {
    count_wide<<<1, 32>>>(zeros(4) + (cured ? 2 : 1));
}

SCENARIO("shared-doubles-after-ints") {
    doubles_after_ints<<<1, 32, 512>>>(zeros<double>(32), cured ? 4 : 3);
}

SCENARIO("aligned-vector-load") {
    float* out = unwritten<float>(1);
    sum_four<<<1, 1>>>(counting<float>(8) + 4, out);
    expect(out, 22.0F);
}

SCENARIO("aligned-int-among-bytes") {
    char* bytes = zeros<char>(16);
    store_int<<<1, 1>>>(bytes, 4, 7);
    expect_each(bytes, 16, [](int i) { return i == 4 ? 7 : 0; });
}

SCENARIO("aligned-shared-doubles") {
    double* out = unwritten<double>(32);
    doubles_after_ints<<<1, 32, 512>>>(out, 2);
    expect_each(out, 32, [](int i) { return 31.0 - i; });
}
