// Lets one program hold several scenarios, of which its argument chooses one. The exit status is 1 if a check
// fails and 2 if there is no such scenario. Only C headers are used, because they compile quickly.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

constexpr unsigned all_lanes = 0xffffffffU;

/// A second argument sets this. A wrong scenario then does what its finding advises.
inline bool cured = false;

struct Scenario {
    static inline const Scenario* last = nullptr;

    const char* name;
    void (*run)();
    const Scenario* previous;

    Scenario(const char* name, void (*run)()) : name(name), run(run), previous(last) { last = this; }
};

#define SCENARIO_JOIN(a, b) a##b
#define SCENARIO_AT(name, line)                                                            \
    static void SCENARIO_JOIN(run_, line)();                                               \
    static const Scenario SCENARIO_JOIN(scenario_, line)(name, SCENARIO_JOIN(run_, line)); \
    static void SCENARIO_JOIN(run_, line)()
#define SCENARIO(name) SCENARIO_AT(name, __LINE__)

inline void require(bool condition, const char* complaint) {
    if (!condition) {
        fprintf(stderr, "%s\n", complaint);
        exit(1);
    }
}

inline void check(cudaError_t status) {
    require(status == cudaSuccess, cudaGetErrorString(status));
}

__device__ inline int global_index() {
    return blockIdx.x * blockDim.x + threadIdx.x;
}

/// 0 + 1 + ... + (n - 1)
constexpr int sum_below(int n) {
    return n * (n - 1) / 2;
}

template <class T = int>
T* unwritten(int n) {
    T* device = nullptr;
    check(cudaMalloc(&device, n * sizeof(T)));
    return device;
}

/// A device array whose element i is `element(i)`. It is ready for use on any stream.
template <class T = int, class Element>
T* generated(int n, Element element) {
    T* host = new T[n];
    for (int i = 0; i < n; ++i) host[i] = element(i);
    T* device = unwritten<T>(n);
    check(cudaMemcpy(device, host, n * sizeof(T), cudaMemcpyHostToDevice));
    check(cudaDeviceSynchronize());
    delete[] host;
    return device;
}

template <class T = int>
T* zeros(int n) {
    return generated<T>(n, [](int) { return T{}; });
}

template <class T = int>
T* counting(int n) {
    return generated<T>(n, [](int i) { return static_cast<T>(i); });
}

/// Copies on the default stream and waits for nothing else, so it hides no mistake in the order of streams.
template <class T>
T* download(const T* device, int n) {
    T* host = new T[n];
    check(cudaMemcpy(host, device, n * sizeof(T), cudaMemcpyDeviceToHost));
    return host;
}

template <class T, class Element>
void expect_each(const T* device, int n, Element element) {
    const T* host = download(device, n);
    for (int i = 0; i < n; ++i) {
        if (!(host[i] == element(i))) {
            fprintf(stderr, "Element %d is wrong.\n", i);
            exit(1);
        }
    }
    delete[] host;
}

template <class T>
void expect(const T* device, T value) {
    expect_each(device, 1, [=](int) { return value; });
}

int main(int argc, char** argv) {
    cured = argc > 2;
    for (const Scenario* scenario = Scenario::last; argc >= 2 && scenario; scenario = scenario->previous) {
        if (strcmp(scenario->name, argv[1]) == 0) {
            scenario->run();
            check(cudaGetLastError());
            check(cudaDeviceSynchronize());
            return 0;
        }
    }
    fprintf(stderr, "Name one of these scenarios:\n");
    for (const Scenario* scenario = Scenario::last; scenario; scenario = scenario->previous) {
        fprintf(stderr, "  %s\n", scenario->name);
    }
    return 2;
}
