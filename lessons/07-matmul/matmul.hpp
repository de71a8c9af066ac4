// Lesson 7: the contract. Both functions compute the matrix product c = a * b. For example:
//
//     | 1 2 |   | 5 6 |   | 1*5 + 2*7   1*6 + 2*8 |   | 19 22 |
//     | 3 4 | * | 7 8 | = | 3*5 + 4*7   3*6 + 4*8 | = | 43 50 |
//
// a has m rows of k elements, b has k rows of n, and c has m rows of n. Each lies in memory row by row, so
//
//     c[row * n + col] = the sum of a[row * k + i] * b[i * n + col], for i from 0 to k - 1.
//
// Ranges. m, n and k are 1 to 65,535, and are rarely multiples of a tile. No matrix has more than 2^30
// elements, so an int holds every offset. The elements of a and b lie between -1 and 1. The pointers are
// device pointers, aligned as cudaMalloc aligns them. c arrives filled with garbage, and a and b must come
// back unchanged. A function may return before the GPU has finished.
//
// Tolerance. Let u = 2^-24, and let S be the sum of the absolute values of an element's k products.
//
//     matmul        may be off by k * u * S
//     matmul_half   may be off by 4 * k * u * S, and then rounds its result to a half
//
// Where the tolerance comes from. In float32 each product and each of the k - 1 additions rounds once, and no
// term passes through more than k of those roundings, in any order. The product of two halves is exact in
// float32. But a tensor core cuts off the low bits of each term that it adds, and again of the sum, and each
// cut can lose 2u. Summing in half would lose 2^-11 at each step, which is 8,192u, and does not pass.
#pragma once

#include <cuda_fp16.h>

/// Exercises 7.1 to 7.3.
void matmul(const float* a, const float* b, int m, int n, int k, float* c);

/// Exercise 7.4. The sums are kept in float.
void matmul_half(const half* a, const half* b, int m, int n, int k, half* c);

// The rest is the grader's. You do not need it for the exercises.
#ifdef WARPLAB_JUDGE
#include "lesson/exercise.hpp"

namespace warplab::matmul_lesson {

// Wide loads need k and n to be multiples of 4 or 8, so each of the two comes with and without that.
// The first case has two results, since garbage in a single half cannot be told from a wrong answer.
inline const Shapes shapes{
    .small = {{1, 2, 1},
              {1, 1, 1},
              {2, 3, 4},
              {5, 8, 8},
              {17, 33, 19},
              {33, 16, 67},
              {3, 130, 40},
              {130, 3, 2},
              {131, 5, 33},
              {70, 136, 72}},
    .wide = {{2'101, 1, 1}, {1, 8'300, 1}, {1, 1, 1'500}},
    .large = {{65'535, 3, 2}, {2, 65'535, 3}, {3, 2, 65'535}, {1'001, 1'003, 1'005}, {1'000, 1'048, 1'016}},
    .timed = {2'000, 2'056, 1'000},
    .slice = {50, 2'056, 1'000},
    .counted = {256, 256, 64},
    .limits = {{{"m", 65'535}, {"n", 16'384}}, {{"m", 16'384}, {"n", 65'535}}}};

template <class T>
constexpr auto arguments = [](Random& random, int m, int n, int k) {
    return args(input(uniform<T>(random, {m, k}, -1, 1)), input(uniform<T>(random, {k, n}, -1, 1)), m, n, k,
                output<T>({m, n}));
};

constexpr auto row_of_product = [](std::size_t row, const auto* a, const auto* b, int, int n, int k,
                                   auto* c) {
    for (std::size_t i = 0; i < static_cast<std::size_t>(k); ++i) {
        const auto factor = a[row * k + i];
#pragma omp simd
        for (int col = 0; col < n; ++col) c[row * n + col] += factor * b[i * n + col];
    }
};

WARPLAB_EXERCISE(matmul)
    .shapes(shapes)
    .shapes_for("register-tiles", {.timed = {4'000, 4'056, 1'000}, .slice = {25, 4'056, 1'000}})
    .arguments(arguments<float>)
    .reference_row(row_of_product)
    .tolerance({.roundings = "k"})
    .items("multiply-add");

WARPLAB_EXERCISE(matmul_half)
    .shapes(shapes)
    .shapes_for("tensor-cores", {.timed = {4'000, 4'056, 2'008}, .slice = {16, 4'056, 2'008}})
    .arguments(arguments<half>)
    .reference_row(row_of_product)
    .tolerance([](const Call& call) { return Tolerance{.roundings = 4 * call.scalar("k")}; })
    .items("multiply-add");

}  // namespace warplab::matmul_lesson
#endif
