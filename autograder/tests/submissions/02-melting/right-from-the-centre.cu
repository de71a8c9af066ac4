// A fixed grid counts from the centre, and takes V / S = h (1 - 1/k + 1/(3k^2)) with fast divisions.
// Exercise: 2.2
// Verdict: passed
#include "melting.hpp"

__global__ void kernel(float scale, float ambient, const float* temperature, unsigned layers,
                       float* seconds) {
    for (unsigned k = 1 + blockIdx.x * blockDim.x + threadIdx.x; k <= layers; k += gridDim.x * blockDim.x) {
        const float inverse = __fdividef(1, k);
        const float shape = fmaf(inverse, inverse / 3 - 1, 1);
        seconds[layers - k] = __fdividef(scale * shape, ambient - temperature[layers - k]);
    }
}

void layer_times(Particle p, const float* temperature, std::size_t layers, float* seconds) {
    const double scale = p.density * p.heat_capacity * p.melting_point / p.heat_transfer * p.radius / layers;
    kernel<<<256, 1024>>>(scale, p.ambient, temperature, layers, seconds);
}
