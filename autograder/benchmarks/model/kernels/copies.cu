// Copies, gathers and transposes.
#include "timing.cuh"

constexpr int side = 4096;
constexpr int n = side * side;

template <class T>
__global__ void copy(T* to, const T* from) {
    to[thread_index()] = from[thread_index()];
}

__global__ void copy_by_grid(float* to, const float* from, int count) {
    for (int i = thread_index(); i < count; i += gridDim.x * blockDim.x) to[i] = from[i];
}

__global__ void copy_by_runs(float* to, const float* from, int length) {
    const int first = thread_index() * length;
    for (int i = first; i < first + length; ++i) to[i] = from[i];
}

__global__ void take_every(float* to, const float* from, int stride) {
    to[thread_index()] = from[thread_index() * stride];
}

__global__ void gather(float* to, const float* from, const int* places) {
    to[thread_index()] = from[places[thread_index()]];
}

__global__ void scatter(float* to, const float* from, const int* places) {
    to[places[thread_index()]] = from[thread_index()];
}

template <bool ReadsRows>
__global__ void transpose(float* to, const float* from) {
    const int x = thread_index();
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    to[ReadsRows ? x * side + y : y * side + x] = from[ReadsRows ? y * side + x : x * side + y];
}

template <int Padding>
__global__ void transpose_by_tiles(float* to, const float* from) {
    __shared__ float tile[32][32 + Padding];
    const int x = threadIdx.x;
    for (int y = threadIdx.y; y < 32; y += 8)
        tile[y][x] = from[(blockIdx.y * 32 + y) * side + blockIdx.x * 32 + x];
    __syncthreads();
    for (int y = threadIdx.y; y < 32; y += 8)
        to[(blockIdx.x * 32 + y) * side + blockIdx.y * 32 + x] = tile[x][y];
}

int main(int argc, char** argv) {
    begin(argc, argv);
    float* a = random_floats(n);
    float* b = random_floats(n);
    measure("copy/floats", [&] { copy<<<n / 256, 256>>>(b, a); });
    measure("copy/quads",
            [&] { copy<<<n / 1024, 256>>>(reinterpret_cast<float4*>(b), reinterpret_cast<float4*>(a)); });
    measure("copy/bytes",
            [&] { copy<<<n / 64, 256>>>(reinterpret_cast<char*>(b), reinterpret_cast<char*>(a)); });
    measure("copy/blocks-of-32", [&] { copy<<<n / 32, 32>>>(b, a); });
    measure("copy/grid-of-1024", [&] { copy_by_grid<<<1024, 256>>>(b, a, n); });
    measure("copy/grid-of-16", [&] { copy_by_grid<<<16, 256>>>(b, a, n); });
    measure("copy/runs-of-32", [&] { copy_by_runs<<<n / 32 / 256, 256>>>(b, a, 32); });
    measure("small-copy/floats", [&] { copy<<<4096, 256>>>(b, a); });
    measure("small-copy/one-block", [&] { copy_by_grid<<<1, 1024>>>(b, a, 1 << 20); });
    measure("small-copy/many-launches", [&] {
        for (int first = 0; first < 1 << 20; first += 4096) copy<<<16, 256>>>(b + first, a + first);
    });
    measure("every-2nd/plain", [&] { take_every<<<n / 2 / 256, 256>>>(b, a, 2); });
    measure("every-32nd/plain", [&] { take_every<<<n / 32 / 256, 256>>>(b, a, 32); });

    const int* near = array_of<int>(n, [](int i) { return i ^ scrambled(i / 32) % 32; });
    const int* far = array_of<int>(n, [](int i) { return scrambled(i) % n; });
    const int* few = array_of<int>(n, [](int i) { return scrambled(i) % 4096; });
    measure("gather/near", [&] { gather<<<n / 256, 256>>>(b, a, near); });
    measure("gather/anywhere", [&] { gather<<<n / 256, 256>>>(b, a, far); });
    measure("gather/small-table", [&] { gather<<<n / 256, 256>>>(b, a, few); });
    measure("scatter/anywhere", [&] { scatter<<<n / 256, 256>>>(b, a, far); });

    const dim3 block(32, 8);
    measure("transpose/reads-rows", [&] { transpose<true><<<dim3(side / 32, side / 8), block>>>(b, a); });
    measure("transpose/writes-rows", [&] { transpose<false><<<dim3(side / 32, side / 8), block>>>(b, a); });
    measure("transpose/tiles", [&] { transpose_by_tiles<0><<<dim3(side / 32, side / 32), block>>>(b, a); });
    measure("transpose/padded-tiles",
            [&] { transpose_by_tiles<1><<<dim3(side / 32, side / 32), block>>>(b, a); });
}
