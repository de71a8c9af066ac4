#pragma once

/// Scrambles each of n numbers, `rounds` times over, by x = 3 * x + (x >> 7). One round turns 200 into 601,
/// and a second turns that into 1,807. Unsigned arithmetic wraps around, so the answer must be exact.
///
/// n is 1 to 1,048,576, and rounds is 1 to 1,000. Both pointers lead to device memory, and out arrives filled
/// with garbage.
void occupancy_scramble(const unsigned* in, int n, int rounds, unsigned* out);

#ifdef WARPLAB_JUDGE
#include "lesson/exercise.hpp"

WARPLAB_EXERCISE(occupancy_scramble)
    .shapes({.small = {{1, 1}, {8, 2}, {600, 21}},
             .wide = {{20'000, 1}, {1, 1000}},
             .timed = {1'048'576, 1000},
             .slice = {8192, 1000},
             .counted = {32'768, 64},
             .limits = {{{"n", 1'048'576}}}})
    .arguments([](Random& random, int n, int rounds) {
        return args(input(uniform<unsigned>(random, {n}, 1, 99'999)), n, rounds, output<unsigned>({n}));
    })
    .reference_at([](std::size_t i, const unsigned* in, int, int rounds, unsigned* out) {
        unsigned x = in[i];
        for (int done = 0; done < rounds; ++done) x = 3 * x + (x >> 7);
        out[i] = x;
    })
    .items("step");
#endif
