// Kernels that each reach one limit of a card.
#pragma once

constexpr int chains = 8;  // Independent chains hide the latency of each step.
constexpr int unrolled = 16;

/// Runs `rounds * unrolled * Chains` steps in each thread.
template <int Chains, class T, class Step>
__global__ void repeat(T* sink, int rounds, T given, Step step) {
    T values[Chains];
    for (int c = 0; c < Chains; ++c) values[c] = static_cast<T>(threadIdx.x + c + 1);
    for (int round = 0; round < rounds; ++round) {
#pragma unroll
        for (int i = 0; i < unrolled * Chains; ++i) values[i % Chains] = step(values[i % Chains], given);
    }
    T sum = 0;
    for (const T value : values) sum += value;
    if (sum == given) *sink = sum;
}

struct MultiplyAdd {
    template <class T>
    __device__ T operator()(T x, T given) const {
        return x * given + given;
    }
};

struct TwoIntegerSteps {
    __device__ int operator()(int x, int given) const { return max(x ^ given, -given); }
};

struct Sine {
    __device__ float operator()(float x, float) const { return __sinf(x); }
};

struct TwoConversions {
    __device__ float operator()(float x, float given) const {
        return __int2float_rn(__float2int_rn(x) ^ __float_as_int(given));
    }
};

struct TwoWideConversions {
    __device__ float operator()(float x, float) const { return static_cast<float>(x * 0.9999); }
};

struct Shuffle {
    __device__ float operator()(float x, float) const { return __shfl_xor_sync(~0U, x, 1); }
};

struct Barrier {
    __device__ float operator()(float x, float) const {
        __syncthreads();
        return x;
    }
};

__global__ void loop_in_place(float* sink, int rounds, float given) {
    float value = given;
#pragma unroll 1
    for (int round = 0; round < rounds; ++round) value += given;
    *sink = value;
}

__global__ void read_shared(float* sink, int rounds) {
    __shared__ float tile[1024];
    for (int i = threadIdx.x; i < 1024; i += blockDim.x) tile[i] = 1;
    __syncthreads();
    const volatile float* own = tile + threadIdx.x;
    float sum = 0;
    for (int round = 0; round < rounds; ++round) {
#pragma unroll
        for (int i = 0; i < unrolled; ++i) sum += own[32 * i];
    }
    if (sum < 0) *sink = sum;
}

/// Each warp has `places` addresses of its own, so 32 / `places` lanes take turns.
template <class T>
__global__ void add_in_shared(T* sink, int rounds, unsigned places, T given) {
    __shared__ T table[256];
    table[threadIdx.x] = 0;
    __syncthreads();
    T* own = table + threadIdx.x / 32 * 32 + threadIdx.x % places;
    for (int round = 0; round < rounds * unrolled; ++round) atomicAdd(own, given);
    if (*own < 0) *sink = *own;
}

__global__ void chase_shared(int* sink, int steps, int stride) {
    __shared__ int next[1024];
    for (int i = 0; i < 1024; ++i) next[i] = (i + stride) % 1024;
    int at = 0;
    for (int step = 0; step < steps; ++step) at = next[at];
    *sink = at;
}

/// Links the first pointers of the array's lines in a ring.
__global__ void link_lines(void** array, unsigned lines) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < lines) array[std::size_t{i} * 16] = array + std::size_t{(i + 1) % lines} * 16;
}

__global__ void chase(void** sink, void** at, int steps) {
    for (int step = 0; step < steps; ++step) at = static_cast<void**>(*at);
    *sink = at;
}

/// Each lane reads a line of its own, within 16 KiB.
__global__ void read_l1(float* sink, const float* array, int rounds, int mask) {
    float sum = 0;
    for (int round = 0; round < rounds; ++round) {
        const float* own = array + threadIdx.x % 32 * 32 + (round & mask);
#pragma unroll
        for (int i = 0; i < unrolled; ++i) sum += own[32 * i];
    }
    if (sum < 0) *sink = sum;
}

template <class T>
__global__ void copy_each(T* to, const T* from) {
    const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    to[i] = from[i];
}

__global__ void read_l2(float* sink, const float4* array, unsigned mask) {
    float sum = 0;
#pragma unroll
    for (unsigned i = 0; i < unrolled; ++i) {
        const float4 quad = __ldcg(array + (((blockIdx.x * unrolled + i) * blockDim.x + threadIdx.x) & mask));
        sum += quad.x + quad.y + quad.z + quad.w;
    }
    if (sum < 0) *sink = sum;
}

__device__ inline unsigned scrambled(unsigned x) {
    x = (x ^ x >> 16) * 0x45D9F3BU;
    x = (x ^ x >> 16) * 0x45D9F3BU;
    return x ^ x >> 16;
}

/// All warps add to random ones of 32 places. On average, the fullest gets 3.5 of a warp's lanes.
__global__ void contend_in_shared(float* sink, int steps) {
    __shared__ float table[32];
    if (threadIdx.x < 32) table[threadIdx.x] = 0;
    __syncthreads();
    for (int step = 0; step < steps; ++step)
        atomicAdd(&table[scrambled(step * blockDim.x + threadIdx.x) % 32], 1.0f);
    if (table[0] < 0) *sink = table[0];
}

enum class Touch { read, write, add, add_integer };

/// Each thread touches `unrolled` random floats among the first `mask + 1`.
template <Touch touch>
__global__ void scatter(float* sink, float* array, unsigned mask) {
    float sum = 0;
#pragma unroll
    for (unsigned i = 0; i < unrolled; ++i) {
        float* place = array + (scrambled((blockIdx.x * blockDim.x + threadIdx.x) * unrolled + i) & mask);
        if (touch == Touch::read) sum += __ldcg(place);
        if (touch == Touch::write) *place = 1;
        if (touch == Touch::add) atomicAdd(place, 1.0f);
        if (touch == Touch::add_integer) atomicAdd(reinterpret_cast<int*>(place), 3);
    }
    if (sum < 0) *sink = sum;
}

__global__ void fill_with_noise(float* array) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    array[i] = static_cast<float>(scrambled(i) >> 8);
}

__global__ void idle() {}
