// The warp matrix functions. A fragment is the operands of as many mma instructions as its shape needs, each
// of 16 rows and 8 columns.
#pragma once

#include <cuda_bf16.h>
#include <warplab/misuse.h>

namespace nvcuda::wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;

namespace precision {
struct tf32;
}

enum layout_t { mem_row_major, mem_col_major };

template <class Use, int M, int N, int K, class T, class Layout = void>
struct fragment {
    static_assert((K == 16 && M * N == 256) || (M == 16 && N == 16 && K == 8) || (M == 8 && N == 8 && K == 4),
                  "unsupported: a wmma fragment of this shape");
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
    static_assert(K == 16 && !std::is_same_v<T, __nv_bfloat16>,
                  "unsupported: this wmma fragment on an sm_75 card. It needs sm_80, as with --card h100");
#endif

    using element_type = T;
    using storage_element_type = std::conditional_t<std::is_same_v<T, precision::tf32>, float, T>;

    static constexpr int rows = std::is_same_v<Use, matrix_b> ? K : M;
    static constexpr int columns = std::is_same_v<Use, matrix_a> ? K : N;
    static constexpr int num_elements = rows * columns / 32;
    static constexpr int num_storage_elements = num_elements;

    storage_element_type x[num_elements];

    /// The row and the column of this lane's x[i].
    WARPLAB_DEVICE static int2 place_of(int i) {
        unsigned lane;
        asm("mov.u32 %0, %%laneid;" : "=r"(lane));
        const int quad = lane / 4;
        const int member = lane % 4;
        constexpr int halves = M == 8 ? 1 : 2;  // Of eight rows.
        if constexpr (std::is_same_v<Use, accumulator>) {
            const int tile = i / (2 * halves);
            return {tile / (N / 8) * 16 + i / 2 % halves * 8 + quad, tile % (N / 8) * 8 + member * 2 + i % 2};
        }
        constexpr int packed = sizeof(storage_element_type) < 4 ? 4 / sizeof(storage_element_type) : 1;
        constexpr int steps = K / 4 / packed;
        const int word = i / packed;
        const int k = member * packed + i % packed;
        if constexpr (std::is_same_v<Use, matrix_b>)
            return {word % steps * 4 * packed + k, word / steps * 8 + quad};
        return {word / (halves * steps) * 16 + word % halves * 8 + quad,
                word / halves % steps * 4 * packed + k};
    }
};

namespace detail {

WARPLAB_DEVICE void require_whole_warp() {
    if (__activemask() != ~0U) __warplab_misuse(__warplab::Misuse::partial_warp);
}

template <class T>
WARPLAB_DEVICE void require_aligned(const T* matrix, unsigned leading) {
    require_whole_warp();
    if (reinterpret_cast<size_t>(matrix) % 32 != 0 && sizeof(T) > 1)
        __warplab_misuse(__warplab::Misuse::matrix_address);
    if (leading * sizeof(T) % 16 != 0) __warplab_misuse(__warplab::Misuse::matrix_stride);
}

WARPLAB_DEVICE size_t index_of(int2 place, size_t leading, layout_t layout) {
    return layout == mem_row_major ? place.x * leading + place.y : place.y * leading + place.x;
}

#define WARPLAB_MMA "mma.anywhere.sync.aligned.m16n8k"

/// One instruction. Halves are summed as floats, and rounded afterwards.
template <class T, class Sum, class Word>
WARPLAB_DEVICE void multiply_add(Sum (&c)[4], const Word (&a)[4], const Word (&b)[2]) {
#define WARPLAB_FLOATS(Type, form)                                                                 \
    if constexpr (std::is_same_v<T, Type>) {                                                       \
        asm volatile(WARPLAB_MMA form ".f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};" \
                     : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])                              \
                     : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));          \
    }
#define WARPLAB_OTHERS(Type, form, kind, sum_kind)                                                    \
    if constexpr (std::is_same_v<T, Type>) {                                                          \
        asm volatile(WARPLAB_MMA form " {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"                 \
                     : "+" sum_kind(c[0]), "+" sum_kind(c[1]), "+" sum_kind(c[2]), "+" sum_kind(c[3]) \
                     : kind(a[0]), kind(a[1]), kind(b[0]));                                           \
    }
    WARPLAB_FLOATS(__half, "16.f32.f16.f16")
    WARPLAB_FLOATS(__nv_bfloat16, "16.f32.bf16.bf16")
    WARPLAB_FLOATS(precision::tf32, "8.f32.tf32.tf32")
    WARPLAB_OTHERS(signed char, "16.s32.s8.s8.s32", "r", "r")
    WARPLAB_OTHERS(unsigned char, "16.s32.u8.u8.s32", "r", "r")
    WARPLAB_OTHERS(double, "4.f64.f64.f64.f64", "l", "d")
#undef WARPLAB_OTHERS
#undef WARPLAB_FLOATS
}

#undef WARPLAB_MMA

}  // namespace detail

template <class Fragment, class Value>
WARPLAB_DEVICE void fill_fragment(Fragment& part, const Value& value) {
#pragma unroll
    for (int i = 0; i < Fragment::num_elements; ++i) part.x[i] = value;
}

template <class Fragment>
WARPLAB_DEVICE void load_matrix_sync(Fragment& part, const typename Fragment::storage_element_type* matrix,
                                     unsigned leading, layout_t layout) {
    detail::require_aligned(matrix, leading);
#pragma unroll
    for (int i = 0; i < Fragment::num_elements; ++i)
        part.x[i] = matrix[detail::index_of(Fragment::place_of(i), leading, layout)];
}

template <class Use, int M, int N, int K, class T, class Layout, class Stored>
WARPLAB_DEVICE void load_matrix_sync(fragment<Use, M, N, K, T, Layout>& part, const Stored* matrix,
                                     unsigned leading) {
    static_assert(!std::is_void_v<Layout>, "an accumulator's load needs mem_row_major or mem_col_major");
    load_matrix_sync(part, matrix, leading,
                     std::is_same_v<Layout, row_major> ? mem_row_major : mem_col_major);
}

template <int M, int N, int K, class T>
WARPLAB_DEVICE void store_matrix_sync(T* matrix, const fragment<accumulator, M, N, K, T>& part,
                                      unsigned leading, layout_t layout) {
    detail::require_aligned(matrix, leading);
#pragma unroll
    for (int i = 0; i < part.num_elements; ++i)
        matrix[detail::index_of(part.place_of(i), leading, layout)] = part.x[i];
}

template <int M, int N, int K, class T, class LayoutA, class LayoutB, class Result, class Addend>
WARPLAB_DEVICE void mma_sync(fragment<accumulator, M, N, K, Result>& d,
                             const fragment<matrix_a, M, N, K, T, LayoutA>& a,
                             const fragment<matrix_b, M, N, K, T, LayoutB>& b,
                             const fragment<accumulator, M, N, K, Addend>& c) {
    using Word = std::conditional_t<std::is_same_v<T, double>, unsigned long, unsigned>;
    using Sum = std::conditional_t<std::is_same_v<Result, __half>, float, Result>;
    constexpr int halves = M == 8 ? 1 : 2;
    constexpr int steps = K * sizeof(a.x[0]) / sizeof(Word) / 4;
    Word left[sizeof a.x / sizeof(Word)];
    Word right[sizeof b.x / sizeof(Word)];
    __builtin_memcpy(left, a.x, sizeof left);
    __builtin_memcpy(right, b.x, sizeof right);
#pragma unroll
    for (int tile = 0; tile < d.num_elements / (2 * halves); ++tile) {
        Word rows[4] = {};
        Word columns[2] = {};
        Sum sums[4] = {};
#pragma unroll
        for (int i = 0; i < steps * halves; ++i)
            rows[i / halves * 2 + i % halves] = left[tile / (N / 8) * steps * halves + i];
#pragma unroll
        for (int i = 0; i < steps; ++i) columns[i] = right[tile % (N / 8) * steps + i];
#pragma unroll
        for (int i = 0; i < 2 * halves; ++i) sums[i] = c.x[tile * 2 * halves + i];
        detail::multiply_add<T>(sums, rows, columns);
#pragma unroll
        for (int i = 0; i < 2 * halves; ++i) d.x[tile * 2 * halves + i] = sums[i];
    }
}

WARPLAB_DEVICE float __float_to_tf32(float value) {
    unsigned bits;
    asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(bits) : "f"(value));
    return __uint_as_float(bits);
}

}  // namespace nvcuda::wmma
