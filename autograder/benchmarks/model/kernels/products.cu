// Matrix products and stencils.
#include "timing.cuh"

template <class T, bool RowIsX>
__global__ void multiply(T* c, const T* a, const T* b, int n) {
    const int x = thread_index();
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    const int row = RowIsX ? x : y;
    const int column = RowIsX ? y : x;
    T sum = 0;
    for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + column];
    c[row * n + column] = sum;
}

__global__ void multiply_in_place(float* c, const float* a, const float* b, int n) {
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    for (int k = 0; k < n; ++k) c[row * n + thread_index()] += a[row * n + k] * b[k * n + thread_index()];
}

/// Each thread computes `Patch` by `Patch` elements.
template <int Threads, int Patch>
__global__ void multiply_by_tiles(float* c, const float* a, const float* b, int n) {
    constexpr int tile = Threads * Patch;
    __shared__ float left[tile][Threads];
    __shared__ float right[Threads][tile];
    const int x = threadIdx.x;
    const int y = threadIdx.y;
    float sums[Patch][Patch] = {};
    for (int first = 0; first < n; first += Threads) {
#pragma unroll
        for (int i = 0; i < tile; i += Threads) {
            left[y + i][x] = a[(blockIdx.y * tile + y + i) * n + first + x];
            right[y][x + i] = b[(first + y) * n + blockIdx.x * tile + x + i];
        }
        __syncthreads();
#pragma unroll
        for (int k = 0; k < Threads; ++k) {
#pragma unroll
            for (int i = 0; i < Patch * Patch; ++i)
                sums[i / Patch][i % Patch] +=
                    left[y + i / Patch * Threads][k] * right[k][x + i % Patch * Threads];
        }
        __syncthreads();
    }
#pragma unroll
    for (int i = 0; i < Patch * Patch; ++i)
        c[(blockIdx.y * tile + y + i / Patch * Threads) * n + blockIdx.x * tile + x + i % Patch * Threads] =
            sums[i / Patch][i % Patch];
}

template <int Lanes>
__global__ void multiply_vector(float* y, const float* a, const float* x, int n) {
    const int row = thread_index() / Lanes;
    float sum = 0;
    for (int k = threadIdx.x % Lanes; k < n; k += Lanes) sum += a[row * n + k] * x[k];
    for (int distance = Lanes / 2; distance > 0; distance /= 2) sum += __shfl_down_sync(~0U, sum, distance);
    if (threadIdx.x % Lanes == 0) y[row] = sum;
}

template <bool RowIsX>
__global__ void five_points(float* to, const float* from, int n) {
    const int x = thread_index();
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x == 0 || y == 0 || x == n - 1 || y == n - 1) return;
    const int i = RowIsX ? x * n + y : y * n + x;
    to[i] = 0.2f * (from[i] + from[i - 1] + from[i + 1] + from[i - n] + from[i + n]);
}

__global__ void seven_points(float* to, const float* from, int n) {
    const int i = (blockIdx.z * n + blockIdx.y * blockDim.y + threadIdx.y) * n + thread_index();
    if (blockIdx.z == 0 || blockIdx.z == n - 1) return;
    to[i] = from[i - 1] + from[i + 1] + from[i - n] + from[i + n] + from[i - n * n] + from[i + n * n] -
            6 * from[i];
}

__global__ void blur(float* to, const float* from, int n, int radius) {
    const int x = thread_index();
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    float sum = 0;
    for (int dy = -radius; dy <= radius; ++dy) {
        for (int dx = -radius; dx <= radius; ++dx) {
            if (x + dx >= 0 && x + dx < n && y + dy >= 0 && y + dy < n) sum += from[(y + dy) * n + x + dx];
        }
    }
    to[y * n + x] = sum;
}

constexpr int reach = 4;
__constant__ float weights[2 * reach + 1][2 * reach + 1];

__global__ void blur_by_tiles(float* to, const float* from, int n) {
    constexpr int width = 16 + 2 * reach;
    __shared__ float tile[width][width];
    for (int i = threadIdx.y * 16 + threadIdx.x; i < width * width; i += 256) {
        const int x = blockIdx.x * 16 + i % width - reach;
        const int y = blockIdx.y * 16 + i / width - reach;
        tile[i / width][i % width] = x >= 0 && x < n && y >= 0 && y < n ? from[y * n + x] : 0;
    }
    __syncthreads();
    float sum = 0;
    for (int dy = 0; dy <= 2 * reach; ++dy) {
        for (int dx = 0; dx <= 2 * reach; ++dx)
            sum += weights[dy][dx] * tile[threadIdx.y + dy][threadIdx.x + dx];
    }
    to[(blockIdx.y * 16 + threadIdx.y) * n + thread_index()] = sum;
}

int main(int argc, char** argv) {
    begin(argc, argv);
    constexpr int side = 4096;
    constexpr int n = 2048;
    float* a = random_floats(side * side);
    float* b = random_floats(n * n);
    float* c = random_floats(side * side);
    const dim3 square(16, 16);
    const auto grid = [](int length, int tile) { return dim3(length / tile, length / tile); };
    measure("product/plain", [&] { multiply<float, false><<<grid(n, 16), square>>>(c, a, b, n); });
    measure("product/row-is-x", [&] { multiply<float, true><<<grid(n, 32), dim3(32, 32)>>>(c, a, b, n); });
    measure("product/in-place", [&] { multiply_in_place<<<grid(n, 16), square>>>(c, a, b, n); });
    measure("product/tiles-of-8", [&] { multiply_by_tiles<8, 1><<<grid(n, 8), dim3(8, 8)>>>(c, a, b, n); });
    measure("product/tiles-of-32",
            [&] { multiply_by_tiles<32, 1><<<grid(n, 32), dim3(32, 32)>>>(c, a, b, n); });
    measure("product/patches-of-4", [&] { multiply_by_tiles<16, 4><<<grid(n, 64), square>>>(c, a, b, n); });
    measure("product/patches-of-8", [&] { multiply_by_tiles<16, 8><<<grid(n, 128), square>>>(c, a, b, n); });
    double* wide = array_of<double>(3 << 20, [](int i) { return scrambled(i) * 1e-10; });
    measure("double-product/plain", [&] {
        multiply<double, false><<<grid(1024, 16), square>>>(wide, wide + (1 << 20), wide + (2 << 20), 1024);
    });
    measure("matrix-vector/thread-each-row", [&] { multiply_vector<1><<<side / 256, 256>>>(c, a, b, side); });
    measure("matrix-vector/warp-each-row", [&] { multiply_vector<32><<<side / 8, 256>>>(c, a, b, side); });

    measure("five-points/squares", [&] { five_points<false><<<grid(side, 16), square>>>(c, a, side); });
    measure("five-points/strips", [&] { five_points<false><<<dim3(side / 256, side), 256>>>(c, a, side); });
    measure("five-points/row-is-x",
            [&] { five_points<true><<<dim3(side / 32, side / 8), dim3(32, 8)>>>(c, a, side); });
    measure("seven-points/plain", [&] { seven_points<<<dim3(8, 32, 256), dim3(32, 8)>>>(c, a, 256); });
    measure("blur/plain", [&] { blur<<<grid(side, 16), square>>>(c, a, side, reach); });
    measure("blur/tiles", [&] { blur_by_tiles<<<grid(side, 16), square>>>(c, a, side); });
}
