// Squared distances from tensor cores, for the record kernels.
//
// |q - x|^2 = |q|^2 + |x|^2 - 2 q.x is one dot product, if the norms count as extra coordinates. An
// instruction gives 16 terms of it for 16 rows q and 8 columns x, but from halves, which have only 11 bits.
// So each number is split into a high and a low part. A dimension takes three terms (high * high, high * low
// and low * high) and the norms four, so one *step* of 16 terms covers four dimensions.
//
// The expansion cancels: see `error`. Points are centred to keep their norms small and scaled to suit a
// half's range, and callers recheck what the error leaves open.
#pragma once

#include <cstddef>

#include "cuda_check.hpp"

namespace tensor {

#ifdef RECORD_ALWAYS_FILTERS  // For tests.
constexpr bool always_filters = true;
#else
constexpr bool always_filters = false;
#endif

constexpr int max_dims = 16;
constexpr int block_size = 128;
constexpr int rows_per_thread = 8;  // The four lanes of a *quad* share their rows, and split the columns.
constexpr int rows_per_warp = 64;
constexpr int rows_per_block = 256;
constexpr int group_size = 32;  // Columns, of which each lane of a quad gets eight in a row.
constexpr unsigned all_lanes = 0xFFFFFFFF;

constexpr float typical_radius = 0x1p9f;  // After scaling.
constexpr float norm_limit = 0x1p29f;     // A point further out overflows a half. Its distances are all
constexpr float far_norm = 0x1p30f;       // at least this.

// The most by which a squared distance is off, given |q|^2 + |x|^2. In units of 2^-24, centring, norms and
// the split cost 40, and each step's sum 44, if it truncates as Fasi et al. found ("Numerical behavior of
// NVIDIA tensor cores"). The constant covers subnormal halves.
template <int Steps>
__host__ __device__ constexpr float error(float norms) {
    return (40 + 44 * Steps) * 0x1p-24f * (norms + 0x1p12f);
}

struct Frame {
    float centre[max_dims];
    float scale;  // A power of two.
};

// For direct differences. Spare coordinates are 0.
template <int Steps>
struct alignas(16) Point {
    float x[4 * Steps];
};

struct Points {
    const float* coordinates;
    int count;
    int dims;
    std::size_t pitch;  // Floats from one point to the next.

    __device__ float at(int point, int d) const {
        return point < count && d < dims ? coordinates[point * pitch + d] : 0;
    }
};

// A lane's share of a point, which is a dimension for each step, as four halves.
template <int Steps>
struct alignas(Steps % 2 == 0 ? 16 : 8) Code {
    uint2 steps[Steps];
};

template <int Steps>
struct Group {
    Code<Steps> tiles[4][32];  // Four tiles of eight columns, by lane.
    float2 values[4][4];       // A float for each column, in their own order.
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

__device__ inline int lane() {
    return static_cast<int>(threadIdx.x % 32);
}

// Which of the block's rows is this thread's row r.
__device__ inline int row_of(int r) {
    return static_cast<int>(threadIdx.x / 32) * rows_per_warp + 8 * r + lane() / 4;
}

__device__ inline float quad_sum(float x) {
    x += __shfl_xor_sync(all_lanes, x, 1);
    return x + __shfl_xor_sync(all_lanes, x, 2);
}

__device__ inline int quad_min(int x) {
    x = min(x, __shfl_xor_sync(all_lanes, x, 1));
    return min(x, __shfl_xor_sync(all_lanes, x, 2));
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

// A point in the frame, spread over a quad: lane t holds the dimensions t, t + 4 and so on.
template <int Steps>
struct Framed {
    float x[Steps];
    float norm = 0;

    __device__ Framed(const float (&coordinates)[Steps], const Frame& frame) {
#pragma unroll
        for (int step = 0; step < Steps; ++step) {
            x[step] = (coordinates[step] - frame.centre[4 * step + lane() % 4]) * frame.scale;
            norm += x[step] * x[step];
        }
        norm = quad_sum(norm);
    }

    __device__ Code<Steps> code(bool as_row) const {
        constexpr float unit = 0x1p15f;  // A norm is too large for a half, so it is counted in these.
        const bool fits = norm < norm_limit;
        const float units = (fits ? norm : far_norm) / unit;
        const float part = lane() % 2 == 0 ? high_part(units) : units - high_part(units);
        Code<Steps> code;
#pragma unroll
        for (int step = 0; step < Steps; ++step) {
            const float value = fits ? (as_row ? x[step] : -2 * x[step]) : 0;
            const float high = high_part(value);
            const float extra = step > 0 ? 0 : (lane() % 4 < 2) == as_row ? part : unit;
            code.steps[step] = {two_halves(high, as_row ? high : value - high),
                                two_halves(as_row ? value - high : high, extra)};
        }
        return code;
    }
};

// Each quad of the block stores one column of the group.
template <int Steps>
__device__ void store_column(Group<Steps>& group, const Framed<Steps>& point) {
    const unsigned column = threadIdx.x / 4;
    // Lane t of a quad gets the distances of the places 2t and 2t + 1 of each tile.
    group.tiles[column % 8 / 2][(column / 8 * 2 + column % 2) * 4 + lane() % 4] = point.code(false);
}

// A thread's share of its block's rows, in registers.
template <int Steps>
struct Rows {
    Code<Steps> codes[rows_per_thread];
    float norms[rows_per_thread];

    __device__ Rows(const Points& points, int first_of_block, const Frame& frame) {
        float coordinates[rows_per_thread][Steps];
#pragma unroll
        for (int r = 0; r < rows_per_thread; ++r) {
#pragma unroll
            for (int step = 0; step < Steps; ++step)
                coordinates[r][step] = points.at(first_of_block + row_of(r), 4 * step + lane() % 4);
        }
#pragma unroll
        for (int r = 0; r < rows_per_thread; ++r) {
            const Framed<Steps> point(coordinates[r], frame);
            codes[r] = point.code(true);
            norms[r] = point.norm;
        }
    }

    // Calls use(r, a, b) for each row, with its squared distances from this lane's two columns of the tile.
    template <class Use>
    __device__ void measure(const Group<Steps>& group, int tile, Use use) const {
        const Code<Steps> column = group.tiles[tile][lane()];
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

// One block, with a warp for each of `max_dims` dimensions. Any frame gives right answers, so a sample does.
static __global__ void frame_kernel(Points points, Frame* frame) {
    constexpr int samples = 8;  // For each lane.
    __shared__ float variances[max_dims];
    const auto mean = [](float sum) {
        for (int offset = 16; offset > 0; offset /= 2) sum += __shfl_xor_sync(all_lanes, sum, offset);
        return sum / (32 * samples);
    };
    const int d = static_cast<int>(threadIdx.x / 32);
    float x[samples];
    float sum = 0;
    for (int i = 0; i < samples; ++i) {
        x[i] = points.at(static_cast<int>((32LL * i + lane()) * points.count / (32 * samples)), d);
        sum += x[i];
    }
    const float centre = mean(sum);
    float squares = 0;
    for (const float each : x) squares += (each - centre) * (each - centre);
    const float variance = mean(squares);
    if (lane() == 0) {
        frame->centre[d] = centre;
        variances[d] = variance;
    }
    __syncthreads();  // The first thread is about to read every warp's variance.
    if (threadIdx.x > 0) return;
    float total = 1e-30f;
    for (const float each : variances) total += each;
    frame->scale = __uint_as_float(__float_as_uint(typical_radius * rsqrtf(total)) & 0x7F800000U);
}

}  // namespace tensor
