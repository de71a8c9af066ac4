// Exercise 1.3: the arrays go through the card in chunks, dealt out to several streams. One chunk is uploaded
// while an earlier one is computed and a still earlier one is downloaded, so the whole job takes little
// longer than its slowest stage.
#include <algorithm>

#include "cuda_check.hpp"
#include "vector.hpp"

namespace {

constexpr int block_size = 256;
constexpr int stream_count = 3;  // One for each stage.

// Every copy has a fixed cost of some microseconds, which calls for long chunks. But no upload overlaps the
// last chunk's kernel and download, so the chunks shrink towards the end.
constexpr std::size_t min_chunk_size = 1 << 18;
constexpr std::size_t max_chunk_size = 1 << 21;

__global__ void sine_sum_kernel(const float* a, const float* b, float* c, std::size_t n, int terms) {
    const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i >= n) return;  // The last block usually has threads to spare.

    const float x = a[i] * b[i];
    float sum = 0.0f;
    for (int j = 1; j <= terms; ++j) sum += sinf(static_cast<float>(j) + x);
    c[i] = sum;
}

/// Floats in device memory, freed with their owner so that no way out of a function can leak them.
class DeviceArray {
public:
    explicit DeviceArray(std::size_t count) { CUDA_CHECK(cudaMalloc(&data_, count * sizeof(float))); }
    ~DeviceArray() { CUDA_CHECK(cudaFree(data_)); }
    DeviceArray(const DeviceArray&) = delete;  // A copy would free the memory a second time.
    DeviceArray& operator=(const DeviceArray&) = delete;

    float* data() const { return data_; }

private:
    float* data_ = nullptr;
};

/// A stream whose owner waits for its work before destroying it.
class Stream {
public:
    Stream() { CUDA_CHECK(cudaStreamCreate(&stream_)); }
    ~Stream() {
        CUDA_CHECK(cudaStreamSynchronize(stream_));
        CUDA_CHECK(cudaStreamDestroy(stream_));
    }
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;

    cudaStream_t get() const { return stream_; }

private:
    cudaStream_t stream_ = nullptr;
};

/// Queues one chunk's trip to the card and back. `workspace` has room for 3 * count floats.
void queue_chunk(const float* a, const float* b, float* c, std::size_t count, int terms, float* workspace,
                 cudaStream_t stream) {
    float* device_a = workspace;
    float* device_b = device_a + count;
    float* device_c = device_b + count;

    const std::size_t bytes = count * sizeof(float);
    CUDA_CHECK(cudaMemcpyAsync(device_a, a, bytes, cudaMemcpyHostToDevice, stream));
    CUDA_CHECK(cudaMemcpyAsync(device_b, b, bytes, cudaMemcpyHostToDevice, stream));

    const auto blocks = static_cast<unsigned>((count + block_size - 1) / block_size);
    sine_sum_kernel<<<blocks, block_size, 0, stream>>>(device_a, device_b, device_c, count, terms);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpyAsync(c, device_c, bytes, cudaMemcpyDeviceToHost, stream));
}

}  // namespace

void sine_sum_host(const float* a, const float* b, float* c, std::size_t n, int terms) {
    // Large allocations are slow, so each stream gets room for one chunk and uses it again and again. That is
    // safe because a stream finishes one chunk's download before it starts the next one's upload.
    const std::size_t chunk_size = std::min(n, max_chunk_size);
    const std::size_t workspace_size = 3 * chunk_size;
    const DeviceArray workspaces(stream_count * workspace_size);

    // Declared last, the streams are destroyed first: c is complete before the memory is freed.
    const Stream streams[stream_count];

    int turn = 0;
    for (std::size_t first = 0, count = 0; first < n; first += count) {
        const std::size_t left = n - first;
        // Whole blocks keep the arrays aligned.
        const std::size_t third = left / 3 / block_size * block_size;
        count = std::min(left, std::clamp(third, min_chunk_size, max_chunk_size));
        float* workspace = workspaces.data() + turn * workspace_size;
        queue_chunk(a + first, b + first, c + first, count, terms, workspace, streams[turn].get());
        turn = (turn + 1) % stream_count;
    }
}
