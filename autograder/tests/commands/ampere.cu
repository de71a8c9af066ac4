// What needs sm_80, against sums that the host works out.
#include <cuda_bf16.h>
#include <mma.h>

#include "../faults/programs/scenario.cuh"

using namespace nvcuda::wmma;

template <int N, int K, class Part, class T, class Sum>
__global__ void square(const T* a, Sum* c) {
    fragment<matrix_a, N, N, K, Part, col_major> left;
    fragment<matrix_b, N, N, K, Part, row_major> right;
    fragment<accumulator, N, N, K, Sum> sums;
    fill_fragment(sums, 1);
    load_matrix_sync(left, a, N);
    load_matrix_sync(right, a + N * K, N);
    mma_sync(sums, left, right, sums);
    store_matrix_sync(c, sums, N, mem_col_major);
}

template <int N, int K, class Part, class T, class Sum>
void multiply() {
    const auto element = [](int i) { return i * 7 % 11 - 5; };
    Sum* c = unwritten<Sum>(N * N);
    square<N, K, Part><<<1, 32>>>(generated<T>(2 * N * K, element), c);
    expect_each(c, N * N, [&](int i) {
        int sum = 1;
        for (int k = 0; k < K; ++k) sum += element(k * N + i % N) * element((K + k) * N + i / N);
        return sum;
    });
}

/// The first 8 threads copy, the next 8 fill with zeros, and the rest do nothing.
__global__ void copy_some(const int4* in, int4* out) {
    __shared__ int4 tile[32];
    tile[threadIdx.x] = {-1, -1, -1, -1};
    asm volatile(
        "{.reg .pred p; setp.lt.u32 p, %3, 16; @p cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2;}"
        "cp.async.wait_all;" ::"r"(static_cast<unsigned>(__cvta_generic_to_shared(&tile[threadIdx.x]))),
        "l"(in + threadIdx.x), "r"(threadIdx.x == 16 || threadIdx.x < 8 ? 16 : 0), "r"(threadIdx.x)
        : "memory");
    out[threadIdx.x] = tile[threadIdx.x];
}

__global__ void reduce_lanes(int* out) {
    const int lane = threadIdx.x;
    out[lane] = __reduce_add_sync(all_lanes, lane) + __reduce_min_sync(0x55555555U << lane % 2, -lane);
}

SCENARIO("all") {
    int* sums = unwritten(32);
    reduce_lanes<<<1, 32>>>(sums);
    expect_each(sums, 32, [](int i) { return sum_below(32) - 30 - i % 2; });
    multiply<16, 16, __nv_bfloat16, __nv_bfloat16, float>();
    multiply<16, 8, precision::tf32, float, float>();
    multiply<8, 4, double, double, double>();
    int* out = unwritten(128);
    copy_some<<<1, 32>>>(reinterpret_cast<int4*>(counting(32)), reinterpret_cast<int4*>(out));
    expect_each(out, 128, [](int i) { return i < 32 ? i : i < 64 ? 0 : -1; });
}
