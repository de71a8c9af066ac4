// Arithmetic, divergent and serial code.
#include "timing.cuh"

constexpr int n = 1 << 20;

template <class T, class Constant>
__global__ void iterate(float* values, int steps) {
    T x = values[thread_index()];
    for (int step = 0; step < steps; ++step) x = Constant(3.7) * x * (Constant(1) - x);
    values[thread_index()] = static_cast<float>(x);
}

enum class Maths { precise, fast, in_double };

template <Maths maths>
__global__ void damp(float* to, const float* from, int steps) {
    const float x = from[thread_index()];
    float sum = 0;
    for (int step = 1; step <= steps; ++step) {
        const float t = x * step;
        if (maths == Maths::precise) sum += expf(-0.01f * t) * cosf(t) / (1 + t);
        if (maths == Maths::fast) sum += __fdividef(__expf(-0.01f * t) * __cosf(t), 1 + t);
        if (maths == Maths::in_double) sum += exp(-0.01 * t) * cos(double{t}) / (1 + t);
    }
    to[thread_index()] = sum;
}

/// `group` neighbouring threads take the same one of four ways.
__global__ void branch(float* values, int group, int steps) {
    float x = values[thread_index()];
    const int way = threadIdx.x / group % 4;
    if (way == 0) {
        for (int step = 0; step < steps; ++step) x = x * x * 0.5f + 0.1f;
    } else if (way == 1) {
        for (int step = 0; step < steps; ++step) x = (x + 0.3f) * (0.9f - x);
    } else if (way == 2) {
        for (int step = 0; step < steps; ++step) x = fabsf(0.7f - x * x) * 0.9f;
    } else {
        for (int step = 0; step < steps; ++step) x = fminf(x * 1.1f + 0.01f, 1 - x);
    }
    values[thread_index()] = x;
}

__global__ void mandelbrot(int* counts, int side, int most) {
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    const float a = 3.0f * thread_index() / side - 2;
    const float b = 3.0f * row / side - 1.5f;
    float x = 0;
    float y = 0;
    int count = 0;
    for (; count < most && x * x + y * y < 4; ++count) {
        const float next = x * x - y * y + a;
        y = 2 * x * y + b;
        x = next;
    }
    counts[row * side + thread_index()] = count;
}

__global__ void collatz(int* counts) {
    int count = 0;
    for (unsigned long long x = thread_index() + 1; x != 1; x = x % 2 == 0 ? x / 2 : 3 * x + 1) ++count;
    counts[thread_index()] = count;
}

__global__ void count_divisors(int* counts, int most) {
    int count = 0;
    for (int divisor = 1; divisor <= most; ++divisor) count += thread_index() % divisor == 0;
    counts[thread_index()] = count;
}

__global__ void attract(float4* forces, const float4* bodies, int count) {
    const float4 own = bodies[thread_index()];
    float4 force{};
    for (int j = 0; j < count; ++j) {
        const float4 other = bodies[j];
        const float x = other.x - own.x;
        const float y = other.y - own.y;
        const float z = other.z - own.z;
        const float inverse = rsqrtf(x * x + y * y + z * z + 1e-4f);
        const float pull = other.w * inverse * inverse * inverse;
        force = {force.x + pull * x, force.y + pull * y, force.z + pull * z, 0};
    }
    forces[thread_index()] = force;
}

__device__ void stir(float* values, int steps) {
    constexpr int count = 64;
    float state[count];
#pragma unroll
    for (int i = 0; i < count; ++i) state[i] = values[thread_index()] + i;
    for (int step = 0; step < steps; ++step) {
#pragma unroll
        for (int i = 0; i < count; ++i) state[i] = state[i] * 0.5f + state[(i + 7) % count] * 0.25f;
    }
    float sum = 0;
#pragma unroll
    for (int i = 0; i < count; ++i) sum += state[i];
    values[thread_index()] = sum;
}

__global__ void stir_freely(float* values, int steps) {
    stir(values, steps);
}

__global__ void __launch_bounds__(256, 8) stir_tightly(float* values, int steps) {
    stir(values, steps);
}

__global__ void sort_own(float* to, const float* from, int count) {
    float list[32];
    for (int i = 0; i < count; ++i) {
        const float value = from[i * 65536 % n + thread_index() % 65536] + from[thread_index()] * i * 0.01f;
        int place = i;
        for (; place > 0 && list[place - 1] > value; --place) list[place] = list[place - 1];
        list[place] = value;
    }
    to[thread_index()] = list[count / 2];
}

__global__ void add_serially(float* sums, const float* values, int count) {
    float sum = 0;
    for (int i = 0; i < count; ++i) sums[i] = sum += values[i];
}

__global__ void follow(int* ends, const int* next, int steps) {
    int at = thread_index();
    for (int step = 0; step < steps; ++step) at = next[at];
    ends[thread_index()] = at;
}

int main(int argc, char** argv) {
    begin(argc, argv);
    float* a = random_floats(n);
    float* b = random_floats(n);
    int* counts = array_of<int>(4 * n, [](int) { return 0; });
    constexpr int blocks = n / 256;
    measure("logistic/floats", [&] { iterate<float, float><<<blocks, 256>>>(b, 2000); });
    measure("logistic/doubles", [&] { iterate<double, double><<<blocks, 256>>>(b, 2000); });
    measure("logistic/double-constants", [&] { iterate<float, double><<<blocks, 256>>>(b, 2000); });
    measure("damping/precise", [&] { damp<Maths::precise><<<blocks, 256>>>(b, a, 200); });
    measure("damping/fast", [&] { damp<Maths::fast><<<blocks, 256>>>(b, a, 200); });
    measure("damping/doubles", [&] { damp<Maths::in_double><<<blocks, 256>>>(b, a, 200); });
    measure("four-ways/by-warp", [&] { branch<<<blocks, 256>>>(b, 32, 1000); });
    measure("four-ways/by-lane", [&] { branch<<<blocks, 256>>>(b, 1, 1000); });
    measure("mandelbrot/plain", [&] { mandelbrot<<<dim3(128, 128), dim3(16, 16)>>>(counts, 2048, 500); });
    measure("collatz/plain", [&] { collatz<<<4 * blocks, 256>>>(counts); });
    measure("divisors/plain", [&] { count_divisors<<<blocks, 256>>>(counts, 500); });
    const auto quads = [](float* array) { return reinterpret_cast<float4*>(array); };
    measure("bodies/blocks-of-64", [&] { attract<<<256, 64>>>(quads(b), quads(a), 16384); });
    measure("bodies/blocks-of-1024", [&] { attract<<<16, 1024>>>(quads(b), quads(a), 16384); });
    measure("many-values/in-registers", [&] { stir_freely<<<blocks, 256>>>(b, 50); });
    measure("many-values/spilled", [&] { stir_tightly<<<blocks, 256>>>(b, 50); });
    measure("local-sort/plain", [&] { sort_own<<<blocks, 256>>>(b, a, 32); });
    measure("serial-sum/one-thread", [&] { add_serially<<<1, 1>>>(b, a, 1 << 18); });
    measure("serial-logistic/one-warp", [&] { iterate<float, float><<<1, 32>>>(b, 200'000); });
    const int* next = array_of<int>(16 * n, [](int i) { return (i * 5 + 12345) % (16 * n); });
    measure("pointer-chase/one-thread", [&] { follow<<<1, 1>>>(counts, next, 20'000); });
    measure("pointer-chases/full-grid", [&] { follow<<<1024, 256>>>(counts, next, 64); });
}
