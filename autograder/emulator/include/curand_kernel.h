// cuRAND's generators for a thread.
#pragma once

#include <curand.h>

struct curandStateXORWOW : __warplab::Philox {};
struct curandStateMRG32k3a : __warplab::Philox {};
struct curandStatePhilox4_32_10 : __warplab::Philox {};

using curandState = curandStateXORWOW;
using curandState_t = curandStateXORWOW;
using curandStateXORWOW_t = curandStateXORWOW;
using curandStateMRG32k3a_t = curandStateMRG32k3a;
using curandStatePhilox4_32_10_t = curandStatePhilox4_32_10;

WARPLAB_DEVICE void curand_init(unsigned long long seed, unsigned long long sequence,
                                unsigned long long offset, __warplab::Philox* state) {
    *state = {seed, sequence, offset, 0, {}};
}

WARPLAB_DEVICE void skipahead(unsigned long long count, __warplab::Philox* state) {
    state->position += count;
}

#define WARPLAB_DRAW(T, name, ...)                    \
    WARPLAB_DEVICE T name(__warplab::Philox* state) { \
        return __VA_ARGS__;                           \
    }
#define WARPLAB_FOUR(draw) \
    { draw(state), draw(state), draw(state), draw(state) }

WARPLAB_DRAW(unsigned, curand, state->next())
WARPLAB_DRAW(float, curand_uniform, state->uniform<float>())
WARPLAB_DRAW(double, curand_uniform_double, state->uniform<double>())
WARPLAB_DRAW(float, curand_normal, state->normal<float>())
WARPLAB_DRAW(double, curand_normal_double, state->normal<double>())
WARPLAB_DRAW(float2, curand_normal2, {curand_normal(state), curand_normal(state)})
WARPLAB_DRAW(double2, curand_normal2_double, {curand_normal_double(state), curand_normal_double(state)})
WARPLAB_DRAW(uint4, curand4, WARPLAB_FOUR(curand))
WARPLAB_DRAW(float4, curand_uniform4, WARPLAB_FOUR(curand_uniform))
WARPLAB_DRAW(float4, curand_normal4, WARPLAB_FOUR(curand_normal))

#undef WARPLAB_FOUR
#undef WARPLAB_DRAW

WARPLAB_DEVICE float curand_log_normal(__warplab::Philox* state, float mean, float deviation) {
    return expf(mean + deviation * curand_normal(state));
}

WARPLAB_DEVICE double curand_log_normal_double(__warplab::Philox* state, double mean, double deviation) {
    return exp(mean + deviation * curand_normal_double(state));
}
