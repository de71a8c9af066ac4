// Blocks of 8 x 8 threads, constants from the host, and each layer as one whole ball less another.
// Exercise: 2.1
// Verdict: passed
#include "melting.hpp"

constexpr float pi = 3.14159265f;

__device__ float ball_volume(float radius) {
    return 4 * pi / 3 * radius * radius * radius;
}

__global__ void kernel(float h, float material, float ambient, const float* temperature, int layers,
                       float* seconds) {
    const int i = (blockIdx.x * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    if (i < layers) {
        const float outer = (layers - i) * h, inner = (layers - i - 1) * h;
        const float volume = ball_volume(outer) - ball_volume(inner);
        seconds[i] = material * volume / (4 * pi * outer * outer) / (ambient - temperature[i]);
    }
}

void layer_times(Particle p, const float* temperature, std::size_t layers, float* seconds) {
    const double material = p.density * p.heat_capacity * p.melting_point / p.heat_transfer;
    kernel<<<layers / 64 + 1, dim3(8, 8)>>>(p.radius / layers, material, p.ambient, temperature, layers,
                                            seconds);
}
