#pragma once

/// Evaluates one polynomial at n places. The coefficients {2, 3, 1} stand for 2 x^2 + 3 x + 1, so
/// x = {0, 0.5, 1} gives y = {1, 3, 6}.
///
/// There are `terms` coefficients, with that of the highest power first. n is 1 to 2^22, and terms is 1 to
/// 1,024. Each x and each coefficient lies between -1 and 1 in the check. y[i] may be off by 2^-13 times the
/// sum of its terms' absolute values. The pointers are device pointers.
void evaluate_polynomial(const float* x, int n, const float* coefficients, int terms, float* y);

#ifdef WARPLAB_JUDGE
#include "lesson/exercise.hpp"

WARPLAB_EXERCISE(evaluate_polynomial)
    .shapes({.small = {{1, 1}, {3, 3}, {257, 2}, {2048, 5}, {2050, 1}, {4500, 9}},
             .wide = {{140'001, 2}, {2, 1024}},
             .timed = {1 << 22, 1024},
             .slice = {1 << 12, 1024},
             .counted = {16'384, 128}})
    .arguments([](Random& random, int n, int terms) {
        return args(input(uniform<float>(random, {n}, -1, 1)), n,
                    input(uniform<float>(random, {terms}, -1, 1)), terms, output<float>({n}));
    })
    .reference_at([](std::size_t i, const auto* x, int, const auto* coefficients, int terms, auto* y) {
        auto sum = coefficients[0];
        for (int k = 1; k < terms; ++k) sum = sum * x[i] + coefficients[k];
        y[i] = sum;
    })
    .tolerance({.roundings = 2048.0})
    .items("term");
#endif
