// Halves, and the instructions of tensor cores, against sums that the host works out.
// Right: halves
// Right: wmma-shapes
// Right: ldmatrix
// Wrong: part-of-a-warp barrier Only part of a warp|16 of the 32 lanes
// Wrong: shifted-matrix misaligned multiple of 32 bytes
// Wrong: narrow-rows misaligned multiple of 16 bytes apart
// Wrong: unset-accumulator uninitialised
// Wrong: no-wait race before an asynchronous copy|may still be under way
// Wrong: newest-group race leaves the N newest
// Wrong: no-barrier race only the thread's own copies
#include <cuda_bf16.h>
#include <cuda_pipeline.h>
#include <mma.h>

#include "scenario.cuh"

using namespace nvcuda;

__global__ void compute_in_halves(float* out, half2* total, float one) {
    const half2 pair = __floats2half2_rn(2048 * one, 3 * one);
    atomicAdd(total, __float2half2_rn(one));
    if (threadIdx.x > 0) return;
    out[0] = __low2float(pair + __float2half2_rn(one));  // A tie, which goes to the even number.
    out[1] = __high2float(__hfma2(pair, pair, pair));
    out[2] = __float2half_ru(2048.5F * one);
    out[3] = __float2half_rz(1e6F * one);
    out[4] = __float2half(0x1.8p-24F * one);
    out[5] = __float2bfloat16(259 * one);
    // The product is a tie, which a sum in double would not notice the addend break.
    out[6] = __hfma(__float2bfloat16(7 * one), __float2bfloat16(37 * one), __float2bfloat16(-0x1p-100F));
}

SCENARIO("halves") {
    constexpr float expected[] = {2048, 12, 2050, 65504, 0x1p-23F, 260, 258};
    float* out = unwritten<float>(7);
    half2* total = zeros<half2>(1);
    compute_in_halves<<<1, 40>>>(out, total, 1);
    expect_each(out, 7, [&](int i) { return expected[i]; });
    expect(total, __float2half2_rn(40));
}

template <int M, int N, class T, class Sum>
__global__ void product(const T* a, const T* b, Sum* c, int leading, bool clears) {
    wmma::fragment<wmma::matrix_a, M, N, 16, T, wmma::row_major> left;
    wmma::fragment<wmma::matrix_b, M, N, 16, T, wmma::col_major> right;
    wmma::fragment<wmma::accumulator, M, N, 16, Sum> sums;
    wmma::fill_fragment(sums, 0);
    if (!clears) wmma::load_matrix_sync(sums, c, N, wmma::mem_row_major);  // <- unset-accumulator
    wmma::load_matrix_sync(left, a, leading);  // <- part-of-a-warp shifted-matrix narrow-rows
    wmma::load_matrix_sync(right, b, 16);
    wmma::mma_sync(sums, left, right, sums);
    wmma::store_matrix_sync(c, sums, N, wmma::mem_row_major);
}

int left_at(int i) {
    return i * 7 % 11 - 5;
}

int right_at(int i) {
    return i * 5 % 13 - 6;
}

template <int M = 16, int N = 16, class T = half, class Sum = float>
void multiply(int threads = 32, int shift = 0, int leading = 16, bool clears = true) {
    Sum* c = unwritten<Sum>(M * N);
    product<M, N><<<1, threads>>>(generated<T>(1024, left_at) + shift, generated<T>(1024, right_at), c,
                                  leading, clears);
    expect_each(c, M * N, [&](int i) {
        int sum = 0;
        for (int k = 0; k < 16; ++k) sum += left_at(shift + i / N * leading + k) * right_at(i % N * 16 + k);
        return static_cast<Sum>(sum);
    });
}

SCENARIO("wmma-shapes") {
    multiply();
    multiply<32, 8, half, half>();
    multiply<8, 32, signed char, int>();
}

SCENARIO("part-of-a-warp") {
    multiply(cured ? 32 : 16);
}

SCENARIO("shifted-matrix") {
    multiply(32, cured ? 16 : 4);
}

SCENARIO("narrow-rows") {
    multiply(32, 0, cured ? 24 : 20);
}

SCENARIO("unset-accumulator") {
    multiply(32, 0, 16, cured);
}

__global__ void deal(unsigned* out) {
    __shared__ __align__(16) unsigned short rows[16][8];
    for (int i = threadIdx.x; i < 128; i += 32) rows[i / 8][i % 8] = i;
    __syncwarp();
    const unsigned row = __cvta_generic_to_shared(rows[threadIdx.x]);  // Half of these are never used.
    unsigned first, second, turned;
    asm volatile("ldmatrix.sync.aligned.m8n8.x2.shared.b16 {%0, %1}, [%2];"
                 : "=r"(first), "=r"(second)
                 : "r"(row));
    asm volatile("ldmatrix.sync.aligned.m8n8.x1.trans.shared.b16 {%0}, [%1];" : "=r"(turned) : "r"(row));
    out[threadIdx.x] = first;
    out[32 + threadIdx.x] = second;
    out[64 + threadIdx.x] = turned;
}

SCENARIO("ldmatrix") {
    unsigned* out = unwritten<unsigned>(96);
    deal<<<1, 32>>>(out);
    expect_each(out, 96, [](unsigned i) {
        const unsigned low = i < 64 ? 2 * i : i % 4 * 16 + i % 32 / 4;
        return low | (low + (i < 64 ? 1 : 8)) << 16;
    });
}

template <int Left, bool Meets>
__global__ void stage(const int* in, int* out) {
    __shared__ int tile[2][64];
    for (int group = 0; group < 2; ++group) {
        int* const to = &tile[group][threadIdx.x];
        __pipeline_memcpy_async(to, in + threadIdx.x, 4);  // <- no-wait newest-group no-barrier
        __pipeline_commit();
    }
    __pipeline_wait_prior(Left);
    if (Meets) __syncthreads();
    out[threadIdx.x] = tile[1][threadIdx.x ^ 1];  // <- no-wait newest-group no-barrier
}

template <int Left, bool Meets>
void copy_through_shared() {
    int* out = unwritten(64);
    (cured ? stage<0, true> : stage<Left, Meets>)<<<1, 64>>>(counting(64), out);
    expect_each(out, 64, [](int i) { return i ^ 1; });
}

SCENARIO("no-wait") {
    copy_through_shared<2, true>();
}

SCENARIO("newest-group") {
    copy_through_shared<1, true>();
}

SCENARIO("no-barrier") {
    copy_through_shared<0, false>();
}
