// Measures a card with microbenchmarks, and prints its file for the cost model.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

#include "cuda_check.hpp"
#include "probes.cuh"

namespace {

constexpr int block_size = 256;
constexpr std::size_t mebibyte = 1 << 20;
constexpr std::size_t array_bytes = 1024 * mebibyte;

cudaDeviceProp card;
double hertz;
float* array;
float* sink;

void print(const char* name, double value) {
    CUDA_CHECK(cudaDeviceSynchronize());
    CUDA_CHECK(cudaGetLastError());
    std::printf("%s: %.4g\n", name, std::max(value, 1e-3));
}

template <class Measure>
double median_of(Measure measure) {
    std::vector<double> values(7);
    for (double& value : values) value = measure();
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

template <class Work>
double host_seconds(Work work, int times = 1) {
    return median_of([&] {
        CUDA_CHECK(cudaDeviceSynchronize());
        const auto start = std::chrono::steady_clock::now();
        for (int i = 0; i < times; ++i) work();
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / times;
    });
}

/// The work is queued behind a kernel, so that the card never waits for the host.
template <class Work>
double card_seconds(Work work, int times = 1) {
    cudaEvent_t start;
    cudaEvent_t end;
    CUDA_CHECK(cudaEventCreate(&start));
    CUDA_CHECK(cudaEventCreate(&end));
    return median_of([&] {
        loop_in_place<<<1, 1>>>(sink, 100'000, 1);
        CUDA_CHECK(cudaEventRecord(start));
        for (int i = 0; i < times; ++i) work();
        CUDA_CHECK(cudaEventRecord(end));
        CUDA_CHECK(cudaEventSynchronize(end));
        float milliseconds = 0;
        CUDA_CHECK(cudaEventElapsedTime(&milliseconds, start, end));
        return milliseconds / 1e3 / times;
    });
}

/// `launch` gets a number of blocks, and each of their warps takes `steps` steps.
template <class Launch>
double cycles_per_step(double steps, Launch launch) {
    constexpr int blocks_each = 16;
    return card_seconds([&] { launch(blocks_each * card.multiProcessorCount); }) * hertz / steps /
           (blocks_each * block_size / 32);
}

template <class T, class Step>
double cycles_of(Step step, T given) {
    constexpr int rounds = 64;
    return cycles_per_step(rounds * unrolled * chains, [&](int blocks) {
        repeat<chains><<<blocks, block_size>>>(reinterpret_cast<T*>(sink), rounds, given, step);
    });
}

template <class T, class Step>
double latency_of(Step step, T given, int threads = 32) {
    constexpr int rounds = 4096;
    return card_seconds([&] { repeat<1><<<1, threads>>>(reinterpret_cast<T*>(sink), rounds, given, step); }) *
           hertz / (rounds * unrolled);
}

double latency_within(std::size_t bytes, int steps) {
    const auto lines = static_cast<unsigned>(bytes / 128);
    void** ring = reinterpret_cast<void**>(array);
    link_lines<<<(lines + block_size - 1) / block_size, block_size>>>(ring, lines);
    std::size_t first = 0;  // Each run goes on where the last one ended.
    return card_seconds([&] {
               chase<<<1, 1>>>(reinterpret_cast<void**>(sink), ring + first * 16, steps);
               first = (first + steps) % lines;
           }) *
           hertz / steps;
}

/// Billions of bytes a second, read and written.
double copy_rate(std::size_t bytes, int times) {
    const auto quads = static_cast<unsigned>(bytes / 2 / sizeof(float4));
    float4* from = reinterpret_cast<float4*>(array);
    const double seconds =
        card_seconds([&] { copy_each<<<quads / block_size, block_size>>>(from + quads, from); }, times);
    return bytes / 1e9 / (seconds - card_seconds([] { idle<<<1, 1>>>(); }, 100));
}

/// Each block takes so much shared memory that it has its multiprocessor to itself, and copies a float a
/// thread.
double cycles_of_lone_block() {
    constexpr int waves = 1000;
    const int shared = static_cast<int>(card.sharedMemPerBlockOptin * 3 / 4);
    CUDA_CHECK(cudaFuncSetAttribute(copy_each<float>, cudaFuncAttributeMaxDynamicSharedMemorySize, shared));
    float* to = array + array_bytes / 2 / sizeof(float);
    return card_seconds([&] {
               copy_each<float><<<waves * card.multiProcessorCount, block_size, shared>>>(to, array);
           }) *
           hertz / waves;
}

template <Touch touch>
double scatter_rate(std::size_t bytes, unsigned blocks = 8192) {
    const auto mask = static_cast<unsigned>(bytes / sizeof(float) - 1);
    return 1e-9 * blocks * block_size * unrolled /
           card_seconds([&] { scatter<touch><<<blocks, block_size>>>(sink, array, mask); });
}

int attribute(cudaDeviceAttr which) {
    int value = 0;
    CUDA_CHECK(cudaDeviceGetAttribute(&value, which, 0));
    return value;
}

void print_limits() {
    std::printf("# Measured by `warplab bench card`.\nformat: 1\nname: %s\nmeasured: true\n", card.name);
    const auto whole = [](const char* name, std::size_t value) { std::printf("%s: %zu\n", name, value); };
    whole("architecture", 10 * card.major + card.minor);
    whole("multiprocessors", card.multiProcessorCount);
    whole("threads_per_multiprocessor", card.maxThreadsPerMultiProcessor);
    whole("blocks_per_multiprocessor", card.maxBlocksPerMultiProcessor);
    whole("registers_per_multiprocessor", card.regsPerMultiprocessor);
    whole("shared_per_multiprocessor", card.sharedMemPerBlockOptin);
    whole("memory", card.totalGlobalMem);
    whole("l2_cache", card.l2CacheSize);
    whole("clock_khz", attribute(cudaDevAttrClockRate));
    whole("memory_clock_khz", attribute(cudaDevAttrMemoryClockRate));
    whole("memory_bus_bits", card.memoryBusWidth);
}

void print_multiprocessor() {
    constexpr int rounds = 256;
    constexpr int steps = rounds * unrolled;
    print("float_cycles", cycles_of(MultiplyAdd{}, 0.5f));
    print("integer_cycles", cycles_of(TwoIntegerSteps{}, 12345) / 2);
    print("double_cycles", cycles_of(MultiplyAdd{}, 0.5));
    print("special_cycles", cycles_of(Sine{}, 0.5f));
    print("conversion_cycles", cycles_of(TwoConversions{}, 1e-44f) / 2);
    print("wide_conversion_cycles", cycles_of(TwoWideConversions{}, 0.5f) / 2);
    print("shuffle_cycles", cycles_of(Shuffle{}, 0.5f));
    print("shared_cycles",
          cycles_per_step(steps, [](int blocks) { read_shared<<<blocks, block_size>>>(sink, rounds); }));
    print("line_cycles", cycles_per_step(steps * 32, [](int blocks) {
              read_l1<<<blocks, block_size>>>(sink, array, rounds, 31);
          }));
    print("shared_atomic_cycles", cycles_per_step(steps * 4, [](int blocks) {
              add_in_shared<<<blocks, block_size>>>(reinterpret_cast<int*>(sink), rounds, 8, 3);
          }));
    print("shared_atomic_loop_cycles", cycles_per_step(rounds * 3.5, [](int blocks) {
              contend_in_shared<<<blocks, block_size>>>(sink, rounds);
          }));

    const auto cycles_each = [](int count, auto work) { return card_seconds(work) * hertz / count; };
    const double arithmetic = latency_of(MultiplyAdd{}, 0.5f);
    print("arithmetic_latency", arithmetic);
    print("double_latency", latency_of(MultiplyAdd{}, 0.5));
    print("special_latency", latency_of(Sine{}, 0.5f));
    // A pass of the loop also counts and compares.
    print("branch_latency",
          cycles_each(50'000, [] { loop_in_place<<<1, 32>>>(sink, 50'000, 1); }) - 2 * arithmetic);
    print("barrier_latency", latency_of(Barrier{}, 0.5f, block_size));
    print("shared_latency", cycles_each(50'000, [] {
                                chase_shared<<<1, 1>>>(reinterpret_cast<int*>(sink), 50'000, 33);
                            }) - arithmetic);
    print("shared_atomic_loop_latency",
          cycles_each(steps * 4, [] { add_in_shared<<<1, 32>>>(sink, rounds, 8, 1.0f); }));
}

void print_memory() {
    const double l1_latency = latency_within(4096, 50'000);
    print("l1_latency", l1_latency);
    print("l2_latency", latency_within(mebibyte, 8192));
    const double memory_latency = latency_within(array_bytes / 2, 8192);
    print("memory_latency", memory_latency);
    print("block_latency", cycles_of_lone_block() - memory_latency);
    std::size_t l1_size = 16 << 10;
    while (l1_size < mebibyte && latency_within(l1_size + (16 << 10), 100'000) < 2 * l1_latency)
        l1_size += 16 << 10;
    std::printf("l1_size: %zu\n", l1_size);

    fill_with_noise<<<array_bytes / sizeof(float) / block_size, block_size>>>(array);
    const double memory_rate = copy_rate(array_bytes, 4);
    print("memory_bytes", memory_rate);
    print("memory_lines", scatter_rate<Touch::read>(array_bytes / 2));
    std::size_t l2_share = card.l2CacheSize / mebibyte * mebibyte;
    while (l2_share > 2 * mebibyte && copy_rate(l2_share, 20) < 1.25 * memory_rate) l2_share -= mebibyte;
    std::printf("l2_share: %zu\n", l2_share);

    constexpr std::size_t small = 2 * mebibyte;
    constexpr unsigned blocks = 16384;
    print("l2_bytes", 1e-9 * blocks * block_size * unrolled * sizeof(float4) / card_seconds([] {
                          read_l2<<<blocks, block_size>>>(sink, reinterpret_cast<float4*>(array),
                                                          small / sizeof(float4) - 1);
                      }));
    print("l2_read_lines", scatter_rate<Touch::read>(small));
    print("l2_written_lines", scatter_rate<Touch::write>(small));
    print("atomic_sectors", scatter_rate<Touch::add>(small));
    print("atomics_in_one_slice", scatter_rate<Touch::add_integer>(sizeof(float), 256));
    print("float_atomics_on_one_sector", scatter_rate<Touch::add>(sizeof(float), 256));
    print("block_starts", 1e-3 / card_seconds([] { idle<<<1'000'000, 32>>>(); }));
}

/// Prints the microseconds and the rate that fit a small and a large allocation.
template <class Pair>
void print_allocation(const char* fixed, const char* rate, std::size_t large, Pair allocate_and_free) {
    constexpr std::size_t small = 4 * mebibyte;
    const double least = host_seconds([&] { allocate_and_free(small); });
    const double each =
        std::max(host_seconds([&] { allocate_and_free(large); }) - least, 1e-6) / (large - small);
    print(fixed, 1e6 * std::max(least - each * small, least / 10));
    print(rate, 1e-9 / each);
}

void print_host() {
    constexpr std::size_t bytes = 32 * mebibyte;
    void* pinned = nullptr;
    CUDA_CHECK(cudaMallocHost(&pinned, bytes));
    std::vector<char> pageable(bytes, 1);
    const auto copy = [](void* to, const void* from, std::size_t size) {
        return host_seconds([=] {
            CUDA_CHECK(cudaMemcpy(to, from, size, cudaMemcpyDefault));
            CUDA_CHECK(cudaDeviceSynchronize());
        });
    };
    print("pinned_bytes", 1e-9 * bytes / copy(array, pinned, bytes));
    print("pageable_upload_bytes", 1e-9 * bytes / copy(array, pageable.data(), bytes));
    print("pageable_download_bytes", 1e-9 * bytes / copy(pageable.data(), array, bytes));

    const double call = host_seconds([] { idle<<<1, 1>>>(); }, 200);
    const double launch = card_seconds([] { idle<<<1, 1>>>(); }, 100);
    const double wait = host_seconds(
                            [] {
                                idle<<<1, 1>>>();
                                CUDA_CHECK(cudaDeviceSynchronize());
                            },
                            100) -
                        call - launch;
    print("call_us", 1e6 * call);
    print("launch_us", 1e6 * launch);
    print("wait_us", 1e6 * wait);
    print("copy_us",
          1e6 * (host_seconds(
                     [&] { CUDA_CHECK(cudaMemcpy(pageable.data(), sink, 4, cudaMemcpyDeviceToHost)); }, 100) -
                 call - wait));

    const auto on_card = [](std::size_t size) {
        void* memory = nullptr;
        CUDA_CHECK(cudaMalloc(&memory, size));
        CUDA_CHECK(cudaFree(memory));
    };
    print("small_allocation_us", 1e6 * host_seconds([&] { on_card(4096); }, 20));
    print_allocation("allocation_us", "allocated_bytes", 256 * mebibyte, on_card);
    print_allocation("pinned_allocation_us", "pinned_allocated_bytes", bytes, [](std::size_t size) {
        void* memory = nullptr;
        CUDA_CHECK(cudaMallocHost(&memory, size));
        CUDA_CHECK(cudaFreeHost(memory));
    });
}

}  // namespace

int main() {
    CUDA_CHECK(cudaGetDeviceProperties(&card, 0));
    hertz = 1e3 * attribute(cudaDevAttrClockRate);
    CUDA_CHECK(cudaMalloc(&array, array_bytes));
    CUDA_CHECK(cudaMalloc(&sink, 256));
    CUDA_CHECK(cudaMemset(array, 0, array_bytes));
    for (int i = 0; i < 20; ++i) cycles_of(MultiplyAdd{}, 0.5f);  // The clock rises under load.
    print_limits();
    print_multiprocessor();
    print_memory();
    print_host();
}
