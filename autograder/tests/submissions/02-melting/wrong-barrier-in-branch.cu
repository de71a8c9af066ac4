// Only the threads that add take part in the barrier.
// Exercise: 2.3
// Verdict: runtime-error
// Finding: barrier
#include "melting.hpp"

__device__ float layer_time(float scale, float ambient, float k, float temperature) {
    return scale * (k * (k - 1) + 1.0f / 3) / (k * k * (ambient - temperature));
}

__global__ void kernel(float scale, float ambient, const float* temperature, size_t layers, float* seconds,
                       double* total) {
    __shared__ double partial[256];
    double sum = 0;
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < layers; i += gridDim.x * blockDim.x)
        sum += seconds[i] = layer_time(scale, ambient, layers - i, temperature[i]);
    const int t = threadIdx.x;
    partial[t] = sum;
    __syncthreads();
    for (int half = 128; half > 0; half /= 2) {
        if (t < half) {
            partial[t] += partial[t + half];
            __syncthreads();  // <- here
        }
    }
    if (t == 0) atomicAdd(total, partial[0]);
}

void melt(Particle p, const float* temperature, size_t layers, float* seconds, double* total) {
    float scale = p.density * p.heat_capacity * p.melting_point * p.radius / (p.heat_transfer * layers);
    cudaMemset(total, 0, sizeof(double));
    kernel<<<(layers + 4095) / 4096, 256>>>(scale, p.ambient, temperature, layers, seconds, total);
}
