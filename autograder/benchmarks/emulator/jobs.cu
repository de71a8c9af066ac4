// Runs the job that its argument names, checks the answer, and prints the kernels' milliseconds and the
// process's peak bytes.
#include <sys/resource.h>

#include <chrono>
#include <cstdio>
#include <string>
#include <vector>

#include "loops.hpp"

namespace {

using namespace loops;

constexpr int tile = 16;

__global__ void tiled_product(const float* a, const float* b, float* c, int side) {
    __shared__ float a_tile[tile][tile], b_tile[tile][tile];
    const unsigned x = threadIdx.x, y = threadIdx.y;
    const unsigned row = blockIdx.y * tile + y, column = blockIdx.x * tile + x;
    float sum = 0;
    for (int first = 0; first < side; first += tile) {
        a_tile[y][x] = a[row * side + first + x];
        b_tile[y][x] = b[(first + y) * side + column];
        __syncthreads();
        for (int k = 0; k < tile; ++k) sum += a_tile[y][k] * b_tile[k][x];
        __syncthreads();
    }
    c[row * side + column] = sum;
}

__global__ void plain_product(const float* a, const float* b, float* c, int side) {
    const int row = blockIdx.y * blockDim.y + threadIdx.y, column = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < side && column < side) c[row * side + column] = product_at(a, b, row, column, side);
}

__global__ void stencil(const float* in, float* out, int side, int radius) {
    const int row = blockIdx.y * blockDim.y + threadIdx.y, column = blockIdx.x * blockDim.x + threadIdx.x;
    if (is_inside(row, column, side, radius))
        out[row * side + column] = box_at(in, row, column, side, radius);
}

__global__ void five_points(const float* in, float* out, int side) {
    const int row = blockIdx.y * blockDim.y + threadIdx.y, column = blockIdx.x * blockDim.x + threadIdx.x;
    if (is_inside(row, column, side, 1)) out[row * side + column] = cross_at(in, row, column, side);
}

__global__ void add_index(int* values) {
    values[blockIdx.x * blockDim.x + threadIdx.x] += static_cast<int>(threadIdx.x);
}

template <class Work>
void time_and_print(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    cudaDeviceSynchronize();
    const std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - start;
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::printf("%f %ld\n", elapsed.count(), usage.ru_maxrss * 1024);
}

bool run_large_array() {
    constexpr int block = 256;
    int* values = nullptr;
    cudaMalloc(&values, large_bytes);
    cudaMemset(values, 0, large_bytes);
    time_and_print([&] { add_index<<<large_bytes / sizeof(int) / block, block>>>(values); });
    int last = 0;
    cudaMemcpy(&last, values + large_bytes / sizeof(int) - 1, sizeof last, cudaMemcpyDeviceToHost);
    return last == block - 1;
}

bool run_on_square(const std::string& job) {
    const int side = side_of(job);
    const std::vector<float> input = input_for(side);
    const std::size_t bytes = input.size() * sizeof(float);
    float *a = nullptr, *b = nullptr, *c = nullptr;
    for (float** array : {&a, &b, &c}) {
        cudaMalloc(array, bytes);
        cudaMemcpy(*array, input.data(), bytes, cudaMemcpyHostToDevice);
    }
    const dim3 grid(side / tile, side / tile), block(tile, tile);
    time_and_print([&] {
        if (job == "tiled-product") tiled_product<<<grid, block>>>(a, b, c, side);
        if (job == "plain-product") plain_product<<<grid, block>>>(a, b, c, side);
        if (job == "box-stencil") stencil<<<grid, block>>>(a, c, side, box_radius);
        if (job == "five-point-stencil") five_points<<<grid, block>>>(a, c, side);
    });
    std::vector<float> found(input.size()), expected = input;
    cudaMemcpy(found.data(), c, bytes, cudaMemcpyDeviceToHost);
    run_loop(job, input.data(), expected.data(), side, box_radius);
    return found == expected;
}

}  // namespace

int main(int argc, char** argv) {
    const std::string job = argc > 1 ? argv[1] : "tiled-product";
    return (job == "large-array" ? run_large_array() : run_on_square(job)) ? 0 : 1;
}
