// The squared lengths are two more coordinates in the product, and each window is sorted in shared memory.
// Exercise: 6.2
// Verdict: passed
#include <cublas_v2.h>

#include <algorithm>
#include <cmath>

#include "knn.hpp"
#include "workspace.hpp"

constexpr int tile_size = 500;

// The dot product of one pixel's `left` and another's `right` is their squared distance.
struct Factors {
    float left[5], right[5];
};

__global__ void make_factors(KnnProblem p, const float* guide, int begin, int span, Factors* factors) {
    const int place = blockIdx.x * blockDim.x + threadIdx.x, i = begin + place;
    if (place >= span) return;
    const float g = guide[i], y = p.lambda * (i / p.cols), x = p.lambda * (i % p.cols);
    const float length = g * g + y * y + x * x;
    factors[place] = {{g, y, x, length, 1}, {-2 * g, -2 * y, -2 * x, 1, length}};
}

// A block for each pixel. With six bytes an entry, the longest window takes exactly 48 KB.
__global__ void shellsort(KnnProblem p, const float* matrix, int first, int begin, int span,
                          int* neighbours) {
    extern __shared__ float keys[];
    const int i = first + blockIdx.x, w = p.window_rows * p.cols / 2, low = max(i - w, 0);
    int length = min(i + w, p.rows * p.cols) - low;
    auto* places = reinterpret_cast<unsigned short*>(keys + length);
    for (int j = threadIdx.x; j < length; j += blockDim.x) {
        keys[j] = low + j == i ? INFINITY : matrix[blockIdx.x * span + low + j - begin];
        places[j] = j;
    }
    __syncthreads();
    for (int gap = length; gap > 1;) {
        gap = max(gap * 5 / 11, 1);
        for (int chain = threadIdx.x; chain < gap; chain += blockDim.x) {
            for (int next = chain + gap; next < length; next += gap) {
                const float key = keys[next];
                const unsigned short place = places[next];
                int j = next;
                for (; j >= gap && keys[j - gap] > key; j -= gap) {
                    keys[j] = keys[j - gap];
                    places[j] = places[j - gap];
                }
                keys[j] = key;
                places[j] = place;
            }
        }
        length = min(length, p.k * gap);
        __syncthreads();
    }
    if (threadIdx.x < p.k) neighbours[i * p.k + threadIdx.x] = low + places[threadIdx.x];
}

void knn_search(KnnProblem p, const float* guide, int* neighbours) {
    static cublasHandle_t handle = nullptr;
    if (handle == nullptr) cublasCreate(&handle);
    static Workspace<Factors> factor_space;
    static Workspace<float> matrix_space;
    const int pixels = p.rows * p.cols, w = p.window_rows * p.cols / 2;
    const int longest_span = std::min(tile_size + 2 * w, pixels);
    Factors* factors = factor_space.get(longest_span);
    float* matrix = matrix_space.get(tile_size * longest_span);

    const float one = 1, zero = 0;
    const int pitch = 10, bytes = 6 * std::min(2 * w, pixels);
    for (int first = 0; first < pixels; first += tile_size) {
        const int count = std::min(tile_size, pixels - first);
        const int begin = std::max(first - w, 0), span = std::min(first + count + w, pixels) - begin;
        make_factors<<<(span + 255) / 256, 256>>>(p, guide, begin, span, factors);
        cublasSgemm(handle, CUBLAS_OP_T, CUBLAS_OP_N, span, count, 5, &one, factors->left, pitch,
                    factors[first - begin].right, pitch, &zero, matrix, span);
        shellsort<<<count, 256, bytes>>>(p, matrix, first, begin, span, neighbours);
    }
}
