// The generator behind all of cuRAND's: Philox4x32-10 (Salmon et al., "Parallel Random Numbers: As
// Easy as 1, 2, 3"). So the numbers have the right distribution but are not a card's.
#pragma once

#include <cuda_runtime.h>

namespace __warplab {

/// It has the size of CUDA's curandState.
struct Philox {
    unsigned long long seed;
    unsigned long long sequence;
    unsigned long long position;  ///< How many numbers have been drawn.
    unsigned long long filled;    ///< Which four `numbers` holds, from 1.
    unsigned numbers[4];

    WARPLAB_HOST_DEVICE unsigned next() {
        if (filled != position / 4 + 1) fill();
        const unsigned which = position++ % 4;
        return which == 0 ? numbers[0] : which == 1 ? numbers[1] : which == 2 ? numbers[2] : numbers[3];
    }

    /// In (0, 1].
    template <class T>
    WARPLAB_HOST_DEVICE T uniform() {
        if constexpr (sizeof(T) == sizeof(float)) return static_cast<T>((next() >> 8) + 1) * 0x1p-24F;
        const unsigned long long high = next();
        return static_cast<T>(static_cast<double>((high << 21 | next() >> 11) + 1) * 0x1p-53);
    }

    /// By Box and Muller's transform.
    template <class T>
    WARPLAB_HOST_DEVICE T normal() {
        const T radius = sqrt(-2 * log(uniform<T>()));
        return radius * cos(static_cast<T>(6.283185307179586) * uniform<T>());
    }

private:
    WARPLAB_HOST_DEVICE void fill() {
        filled = position / 4 + 1;
        uint4 state{unsigned(position / 4), unsigned(position / 4 >> 32), unsigned(sequence),
                    unsigned(sequence >> 32)};
        for (unsigned round = 0; round < 10; ++round) {
            const unsigned long long first = 0xD2511F53ULL * state.x;
            const unsigned long long second = 0xCD9E8D57ULL * state.z;
            state = {unsigned(second >> 32) ^ state.y ^ (unsigned(seed) + round * 0x9E3779B9U),
                     unsigned(second),
                     unsigned(first >> 32) ^ state.w ^ (unsigned(seed >> 32) + round * 0xBB67AE85U),
                     unsigned(first)};
        }
        __builtin_memcpy(numbers, &state, sizeof state);
    }
};

}  // namespace __warplab
