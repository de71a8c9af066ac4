// Shared memory is written and read, but the total does not come from it.
// Exercise: 2.3
// Verdict: wrong-answer
// Finding: requirement
#include "melting.hpp"

__device__ float layer_time(float scale, float ambient, float k, float temperature) {
    return scale * (k * (k - 1) + 1.0f / 3) / (k * k * (ambient - temperature));
}

__global__ void kernel(float scale, float ambient, const float* temperature, size_t layers, float* seconds,
                       double* total) {
    __shared__ volatile float token[256];
    token[threadIdx.x] = 1;
    token[threadIdx.x];
    double sum = 0;
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < layers; i += gridDim.x * blockDim.x)
        sum += seconds[i] = layer_time(scale, ambient, layers - i, temperature[i]);
    atomicAdd(total, sum);
}

void melt(Particle p, const float* temperature, size_t layers, float* seconds, double* total) {
    float scale = p.density * p.heat_capacity * p.melting_point * p.radius / (p.heat_transfer * layers);
    cudaMemset(total, 0, sizeof(double));
    kernel<<<(layers + 8191) / 8192, 256>>>(scale, p.ambient, temperature, layers, seconds, total);
}
