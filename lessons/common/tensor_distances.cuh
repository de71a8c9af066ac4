// Squared distances from tensor cores, for the record kernels.
//
// |q - x|^2 = |q|^2 + |x|^2 - 2 q.x is one dot product, if the two norms count as extra coordinates. An
// instruction gives 16 terms of it for 16 rows q and 8 columns x, but from halves, which have only 11 bits.
// So each number is split into a high and a low part. A dimension takes three terms (high * high, high * low
// and low * high) and the norms four, so one *step* of 16 terms covers four dimensions.
//
// The expansion cancels: see `error`. A *frame* therefore moves the origin among the rows, and scales the
// points to suit a half's range. Callers recheck what the error leaves open.
#pragma once

#include <cstddef>

#include "cuda_check.hpp"

namespace tensor {

#ifdef RECORD_ALWAYS_FILTERS  // For tests.
constexpr bool always_filters = true;
#else
constexpr bool always_filters = false;
#endif

constexpr int block_size = 128;
constexpr int warps_per_block = block_size / 32;
constexpr int rows_per_thread = 8;  // The four lanes of a *quad* share their rows, and split the columns.
constexpr int rows_per_warp = 64;
constexpr int rows_per_block = 256;
constexpr int group_size = 32;          // Columns, of which each lane of a quad gets eight in a row.
constexpr int batch_size = block_size;  // The columns that a block prepares at once.
constexpr int groups_per_batch = batch_size / group_size;
constexpr unsigned all_lanes = 0xFFFFFFFF;

// So many blocks leave an SM enough registers for their rows.
template <int Steps>
constexpr int blocks_per_sm = Steps <= 2 ? 4 : 3;

// The most by which a squared distance is off, given |q|^2 + |x|^2. In units of 2^-24, centring, norms and
// the split cost 48, and each step's sum 44, if it truncates as Fasi et al. found ("Numerical behavior of
// NVIDIA tensor cores"). The constant covers subnormal halves.
template <int Steps>
constexpr float error_share = (48 + 44 * Steps) * 0x1p-24f;

template <int Steps>
__host__ __device__ constexpr float error(float norms) {
    return error_share<Steps> * (norms + 0.5f);
}

// Spare coordinates are 0.
template <int Steps>
struct alignas(16) Point {
    float x[4 * Steps];
};

template <int Steps>
__device__ float squared_distance(const Point<Steps> a, const Point<Steps> b) {
    float sum = 0;
#pragma unroll
    for (int d = 0; d < 4 * Steps; ++d) sum += (a.x[d] - b.x[d]) * (a.x[d] - b.x[d]);
    return sum;
}

// Points as the contracts store them.
struct Points {
    const float* coordinates;
    int count;
    int dims;

    __device__ float at(int point, int d) const {
        return point < count && d < dims ? coordinates[static_cast<std::size_t>(point) * dims + d] : 0;
    }

    template <int Steps>
    __device__ Point<Steps> padded(int point) const {
        Point<Steps> copy;
#pragma unroll
        for (int d = 0; d < 4 * Steps; ++d) copy.x[d] = at(point, d);
        return copy;
    }
};

inline bool has_tensor_cores() {
    int device = 0;
    int major = 0;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device));
    return major >= 8;
}

__host__ __device__ constexpr int divide_up(int items, int each) {
    return (items + each - 1) / each;
}

__device__ inline int first_row_of_block() {
    return blockIdx.x * rows_per_block;
}

__device__ inline int lane() {
    return static_cast<int>(threadIdx.x % 32);
}

// A block that lacks some rows has idle warps. They take turns, so that an SM's schedulers share the relief.
__device__ inline int first_row_of_warp() {
    return static_cast<int>((threadIdx.x / 32 + blockIdx.x) % warps_per_block) * rows_per_warp;
}

// Which of the block's rows is row r of that lane.
__device__ inline int row_of(int r, int owner = lane()) {
    return first_row_of_warp() + 8 * r + owner / 4;
}

// Each of `Lanes` neighbouring lanes gets the result.
template <int Lanes, class T, class Combine>
__device__ T over_lanes(T x, Combine combine) {
#pragma unroll
    for (int offset = 1; offset < Lanes; offset *= 2) x = combine(x, __shfl_xor_sync(all_lanes, x, offset));
    return x;
}

template <int Lanes, class T>
__device__ T sum_over(T x) {
    return over_lanes<Lanes>(x, [](T a, T b) { return a + b; });
}

template <int Lanes, class T>
__device__ T min_over(T x) {
    return over_lanes<Lanes>(x, [](T a, T b) { return min(a, b); });
}

template <int Lanes, class T>
__device__ T max_over(T x) {
    return over_lanes<Lanes>(x, [](T a, T b) { return max(a, b); });
}

// By the whole block, each of whose warps has an x. Lane i of every quad gets that of warp i.
__device__ inline float of_each_warp(float x) {
    __shared__ float of_warps[warps_per_block];
    __syncthreads();  // The values of an earlier call must have been read.
    if (lane() == 0) of_warps[threadIdx.x / 32] = x;
    __syncthreads();  // Each warp is about to read the others'.
    return of_warps[lane() % warps_per_block];
}

// By the whole block. Each thread gets the result.
__device__ inline float block_sum(float x) {
    return sum_over<warps_per_block>(of_each_warp(sum_over<32>(x)));
}

__device__ inline float block_min(float x) {
    return min_over<warps_per_block>(of_each_warp(min_over<32>(x)));
}

__device__ inline float block_max(float x) {
    return max_over<warps_per_block>(of_each_warp(max_over<32>(x)));
}

#if __CUDA_ARCH__ >= 800

__device__ inline unsigned two_halves(float first, float second) {
    unsigned word = 0;
    asm("cvt.rn.f16x2.f32 %0, %2, %1;" : "=r"(word) : "f"(first), "f"(second));
    return word;
}

// By the whole warp, as in the PTX manual's "Matrix Fragments for mma.m16n8k16". A quad gives two rows and
// a column, and each lane gets those rows' products with two columns.
__device__ inline void multiply_add(float4& sums, uint2 upper, uint2 lower, uint2 column) {
    asm volatile(
        "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "
        "{%0,%1,%2,%3};"
        : "+f"(sums.x), "+f"(sums.y), "+f"(sums.z), "+f"(sums.w)
        : "r"(upper.x), "r"(lower.x), "r"(upper.y), "r"(lower.y), "r"(column.x), "r"(column.y));
}

#else  // An sm_75 card, such as the emulator's, takes half as much at a time.

__device__ inline unsigned two_halves(float first, float second) {
    unsigned short low = 0;
    unsigned short high = 0;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(low) : "f"(first));
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(high) : "f"(second));
    return low | unsigned{high} << 16;
}

__device__ inline void multiply_add(float4& sums, uint2 upper, uint2 lower, uint2 column) {
    const auto half_step = [&](unsigned top, unsigned bottom, unsigned terms) {
        asm volatile(
            "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
            : "+f"(sums.x), "+f"(sums.y), "+f"(sums.z), "+f"(sums.w)
            : "r"(top), "r"(bottom), "r"(terms));
    };
    half_step(upper.x, lower.x, column.x);
    half_step(upper.y, lower.y, column.y);
}

#endif

__device__ inline float high_part(float x) {
    return __uint_as_float((__float_as_uint(x) + 0x1000U) & 0xFFFFE000U);
}

constexpr float norm_limit = 0x1.fp28f;  // A column further out in a frame would overflow a half.

template <int Steps>
struct Frame {
    Point<Steps> origin;
    float scale;  // A power of two.

    // It holds the points up to that squared distance from the origin. They then have norms of up to 2^28.
    __device__ static Frame around(const Point<Steps> origin, float squared_reach) {
        const float most = 0x1p14f * rsqrtf(squared_reach + 1e-24f);
        return {origin, __uint_as_float(__float_as_uint(most) & 0x7F800000U)};
    }
};

// A lane's share of a point, which is a dimension for each step, as four halves.
template <int Steps>
struct alignas(Steps % 2 == 0 ? 16 : 8) Code {
    uint2 steps[Steps];
};

// A norm is too large for a half, so its two parts count in these units. In a quad, lanes 0 and 1 take the
// parts of the row's norm, and lanes 2 and 3 those of the column's.
__device__ constexpr float norm_unit(int t) {
    return t % 2 == 0 ? 0x1p13f : 0x1p2f;
}

// The high part must be exact as a half, even a subnormal one. The sum rounds it to a multiple of 2^-11.
__device__ inline float part_of(float norm, int t) {
    const float high = high_part(__fadd_rn(norm, 0x1p12f) - 0x1p12f);
    return t % 2 == 0 ? high / norm_unit(0) : (norm - high) / norm_unit(1);
}

// The first of this lane's two columns of a strip, within the batch.
__device__ inline int column_of(int strip) {
    return strip / 4 * group_size + lane() % 4 * 8 + strip % 4 * 2;
}

// An instruction takes eight columns, a *strip*, and a group has four strips. In shared memory, padding
// spreads the stores over the banks.
template <int Steps, int Padding = 1>
struct Batch {
    Code<Steps> strips[4 * groups_per_batch][32 + Padding];  // By lane.

    // Each thread stores one column. A spare one, or one that lies outside the frame, stands at the origin
    // with the norm `otherwise`.
    __device__ void store(const Point<Steps> point, const Frame<Steps>& frame, bool is_spare,
                          float otherwise = norm_limit) {
        float x[4 * Steps];
        float norm = 0;
#pragma unroll
        for (int d = 0; d < 4 * Steps; ++d) {
            x[d] = (point.x[d] - frame.origin.x[d]) * frame.scale;
            norm += x[d] * x[d];
        }
        const bool counts = !is_spare && norm < norm_limit;
        const unsigned strip = threadIdx.x / group_size * 4 + threadIdx.x % 8 / 2;
        const unsigned owner = threadIdx.x % group_size / 8;
        const unsigned side = threadIdx.x % 2;
        if (!counts) norm = otherwise;
#pragma unroll
        for (int t = 0; t < 4; ++t) {
            const float extra = t < 2 ? norm_unit(t) : part_of(norm, t);
            Code<Steps> code;
#pragma unroll
            for (int step = 0; step < Steps; ++step) {
                const float value = counts ? -2 * x[4 * step + t] : 0;
                const float high = high_part(value);
                code.steps[step] = {two_halves(high, value - high), two_halves(high, step == 0 ? extra : 0)};
            }
            strips[strip][(2 * owner + side) * 4 + t] = code;
        }
    }
};

// Each warp copies its rows to shared memory. Row i is the point number_of(i).
template <int Steps, class Numbering>
__device__ void stage_rows(const Points& points, Numbering number_of, Point<Steps>* rows) {
#pragma unroll
    for (int r = 0; r < rows_per_thread; ++r) {
#pragma unroll
        for (int d = lane() % 4, step = 0; step < Steps; ++step, d += 4)
            rows[row_of(r)].x[d] = points.at(number_of(row_of(r)), d);
    }
    __syncwarp();  // Each lane is about to read what others have stored.
}

// A thread's share of its block's rows, in registers. Lane t of a quad holds the dimensions t, t + 4 and so
// on.
template <int Steps>
struct Rows {
    Code<Steps> codes[rows_per_thread];
    float norms[rows_per_thread];

    // Spare rows repeat the last one. A row whose norm passes 2^28 gets garbage for distances.
    __device__ Rows(const Point<Steps>* points, int count, const Frame<Steps>& frame) {
        const int t = lane() % 4;
        float x[rows_per_thread][Steps];
#pragma unroll
        for (int step = 0; step < Steps; ++step) {
            const float* four = frame.origin.x + 4 * step;  // An index of t would move it out of registers.
            const float origin = t == 0 ? four[0] : t == 1 ? four[1] : t == 2 ? four[2] : four[3];
#pragma unroll
            for (int r = 0; r < rows_per_thread; ++r)
                x[r][step] = (points[min(row_of(r), count - 1)].x[4 * step + t] - origin) * frame.scale;
        }
#pragma unroll
        for (int r = 0; r < rows_per_thread; ++r) {
            float norm = 0;
#pragma unroll
            for (int step = 0; step < Steps; ++step) norm += x[r][step] * x[r][step];
            norms[r] = sum_over<4>(norm);
            const float extra = t < 2 ? part_of(norms[r], t) : norm_unit(t);
#pragma unroll
            for (int step = 0; step < Steps; ++step) {
                const float high = high_part(x[r][step]);
                codes[r].steps[step] = {two_halves(high, high),
                                        two_halves(x[r][step] - high, step == 0 ? extra : 0)};
            }
        }
    }

    // Calls use(r, a, b) for each row, with its squared distances from column_of(strip) and the next.
    template <int Padding, class Use>
    __device__ void measure(const Batch<Steps, Padding>& batch, int strip, Use use) const {
        const Code<Steps> column = batch.strips[strip][lane()];
        float4 sums[rows_per_thread / 2] = {};
        // A step must wait for the one before it, so the other rows go in between.
#pragma unroll
        for (int step = 0; step < Steps; ++step) {
#pragma unroll
            for (int r = 0; r < rows_per_thread; r += 2)
                multiply_add(sums[r / 2], codes[r].steps[step], codes[r + 1].steps[step], column.steps[step]);
        }
#pragma unroll
        for (int r = 0; r < rows_per_thread; r += 2) {
            use(r, sums[r / 2].x, sums[r / 2].y);
            use(r + 1, sums[r / 2].z, sums[r / 2].w);
        }
    }
};

}  // namespace tensor
