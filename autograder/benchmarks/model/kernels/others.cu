// Textbook kernels of other kinds. Nothing in the model was changed to suit these.
#include "timing.cuh"

constexpr int n = 1 << 24;

__global__ void saxpy(float* y, const float* x, float a) {
    y[thread_index()] += a * x[thread_index()];
}

struct Particle {
    float x, y, z, mass, u, v, w, charge;
};

__global__ void move_structs(Particle* particles) {
    particles[thread_index()].x += 0.1f * particles[thread_index()].u;
}

__global__ void to_grey(unsigned char* grey, const unsigned char* colours) {
    const unsigned char* own = colours + 3 * thread_index();
    grey[thread_index()] = static_cast<unsigned char>(0.21f * own[0] + 0.72f * own[1] + 0.07f * own[2]);
}

template <int Lanes>
__global__ void multiply_sparse(float* y, const int* starts, const int* columns, const float* values,
                                const float* x) {
    const int row = thread_index() / Lanes;
    float sum = 0;
    for (int k = starts[row] + threadIdx.x % Lanes; k < starts[row + 1]; k += Lanes)
        sum += values[k] * x[columns[k]];
    for (int distance = Lanes / 2; distance > 0; distance /= 2) sum += __shfl_down_sync(~0U, sum, distance);
    if (threadIdx.x % Lanes == 0) y[row] = sum;
}

__global__ void search(int* places, const int* sorted, const int* keys, int count) {
    int low = 0;
    for (int high = count; low < high;) {
        const int middle = (low + high) / 2;
        if (sorted[middle] < keys[thread_index()]) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    places[thread_index()] = low;
}

__global__ void sort_tiles(float* to, const float* from) {
    __shared__ float tile[512];
    const unsigned t = threadIdx.x;
    tile[t] = from[thread_index()];
    for (unsigned length = 2; length <= 512; length *= 2) {
        for (unsigned gap = length / 2; gap > 0; gap /= 2) {
            __syncthreads();
            const float own = tile[t];
            const float other = tile[t ^ gap];
            if ((t & gap) == 0 && (own > other) == ((t & length) == 0)) {
                tile[t] = other;
                tile[t ^ gap] = own;
            }
        }
    }
    __syncthreads();
    to[thread_index()] = tile[t];
}

__global__ void price_options(float* calls, const float* prices, const float* years) {
    const float price = 50 + 50 * prices[thread_index()];
    const float time = 0.25f + years[thread_index()];
    const float spread = 0.3f * sqrtf(time);
    const float upper = (logf(price / 75) + 0.065f * time) / spread;
    calls[thread_index()] = price * normcdff(upper) - 75 * expf(-0.02f * time) * normcdff(upper - spread);
}

__global__ void throw_darts(int* hits, int throws) {
    unsigned state = thread_index() * 2654435761U + 1;
    const auto uniform = [&] {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        return state * 0x1p-32f;
    };
    int count = 0;
    for (int i = 0; i < throws; ++i) {
        const float x = uniform();
        const float y = uniform();
        count += x * x + y * y < 1;
    }
    atomicAdd(hits, count);
}

__global__ void live(unsigned char* next, const unsigned char* cells, int side) {
    const int x = thread_index();
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    int count = 0;
    for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx)
            count += cells[(y + dy + side) % side * side + (x + dx + side) % side] & 1;
    }
    next[y * side + x] = count == 3 || (count == 4 && (cells[y * side + x] & 1) != 0);
}

template <int Lanes>
__global__ void softmax(float* to, const float* from, int length) {
    const int first = thread_index() / Lanes * length;
    float sum = 0;
    for (int i = threadIdx.x % Lanes; i < length; i += Lanes) sum += expf(from[first + i]);
    for (int distance = Lanes / 2; distance > 0; distance /= 2) sum += __shfl_xor_sync(~0U, sum, distance);
    for (int i = threadIdx.x % Lanes; i < length; i += Lanes) to[first + i] = expf(from[first + i]) / sum;
}

__global__ void keep_large(float* kept, int* count, const float* values) {
    if (values[thread_index()] > 0.5f) kept[atomicAdd(count, 1)] = values[thread_index()];
}

__global__ void convolve(float* to, const float* from, const float* filter, int length) {
    float sum = 0;
    for (int i = 0; i < length; ++i) sum += filter[i] * from[thread_index() + i];
    to[thread_index()] = sum;
}

void time_streams(float* on_card) {
    float* pinned = nullptr;
    cudaMallocHost(&pinned, sizeof(float) * n);
    std::fill_n(pinned, n, 0.5f);
    cudaStream_t streams[4];
    for (cudaStream_t& stream : streams) cudaStreamCreate(&stream);
    const auto round_trip = [&](int stream_count) {
        constexpr int chunk = n / 16;
        for (int i = 0; i < 16; ++i) {
            cudaStream_t stream = streams[i % stream_count];
            float* own = on_card + i * chunk;
            cudaMemcpyAsync(own, pinned + i * chunk, sizeof(float) * chunk, cudaMemcpyHostToDevice, stream);
            saxpy<<<chunk / 256, 256, 0, stream>>>(own, own, 0.5f);
            cudaMemcpyAsync(pinned + i * chunk, own, sizeof(float) * chunk, cudaMemcpyDeviceToHost, stream);
        }
    };
    measure("round-trip/one-stream", [&] { round_trip(1); });
    measure("round-trip/four-streams", [&] { round_trip(4); });
}

int main(int argc, char** argv) {
    begin(argc, argv);
    const float* a = random_floats(n + 256);
    float* b = random_floats(n);
    constexpr int blocks = n / 256;
    measure("saxpy/plain", [&] { saxpy<<<blocks, 256>>>(b, a, 0.5f); });
    measure("particles/structs", [&] { move_structs<<<blocks / 8, 256>>>(reinterpret_cast<Particle*>(b)); });
    measure("particles/arrays", [&] { saxpy<<<blocks / 8, 256>>>(b, a, 0.1f); });
    const auto* bytes = array_of<unsigned char>(3 * n, [](int i) { return scrambled(i) & 255; });
    auto* out_bytes = array_of<unsigned char>(n, [](int) { return 0; });
    measure("grey/plain", [&] { to_grey<<<blocks, 256>>>(out_bytes, bytes); });
    measure("life/plain", [&] { live<<<dim3(256, 256), dim3(16, 16)>>>(out_bytes, bytes, 4096); });

    constexpr int rows = n / 64;
    const int* starts = array_of<int>(rows + 1, [](int i) { return 60 * i + scrambled(i) % 50; });
    const int* columns = array_of<int>(n, [](int i) { return scrambled(i) % rows; });
    measure("sparse/thread-each-row",
            [&] { multiply_sparse<1><<<rows / 256, 256>>>(b, starts, columns, a, a); });
    measure("sparse/warp-each-row",
            [&] { multiply_sparse<32><<<rows / 8, 256>>>(b, starts, columns, a, a); });
    int* places = array_of<int>(n / 4, [](int) { return 0; });
    const int* sorted = array_of<int>(rows, [](int i) { return i; });
    measure("binary-search/plain", [&] { search<<<blocks / 4, 256>>>(places, sorted, columns, rows); });
    measure("bitonic-sort/tiles", [&] { sort_tiles<<<n / 512, 512>>>(b, a); });
    measure("options/plain", [&] { price_options<<<blocks, 256>>>(b, a, a + 256); });
    measure("darts/full-grid", [&] { throw_darts<<<4096, 256>>>(places, 256); });
    measure("darts/32-blocks", [&] { throw_darts<<<32, 256>>>(places, 32768); });
    measure("softmax/thread-each-row", [&] { softmax<1><<<64, 256>>>(b, a, 1024); });
    measure("softmax/warp-each-row", [&] { softmax<32><<<2048, 256>>>(b, a, 1024); });
    measure("compaction/plain", [&] {
        cudaMemsetAsync(places, 0, sizeof(int));
        keep_large<<<blocks, 256>>>(b, places, a);
    });
    measure("convolution/65-taps", [&] { convolve<<<blocks, 256>>>(b, a, a, 65); });
    time_streams(b);
}
