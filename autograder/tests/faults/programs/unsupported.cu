// Valid CUDA that the emulator does not run. It must not spoil the other kernels of the file.
// Wrong: unknown-instruction unsupported
// Wrong: device-malloc unsupported
// Right: known-instruction
#include "scenario.cuh"

__global__ void signal_profiler(int* out) {
    asm volatile("pmevent 1;");
    *out = 1;
}

__global__ void allocate(void** out, int size) {
    *out = malloc(size);
}

__global__ void add_in_ptx(int* out, int a, int b) {
    int sum;
    asm("add.s32 %0, %1, %2;" : "=r"(sum) : "r"(a), "r"(b));
    *out = sum;
}

SCENARIO("unknown-instruction") {
    if (cured) return add_in_ptx<<<1, 1>>>(zeros(1), 1, 0);
    signal_profiler<<<1, 1>>>(zeros(1));
}

SCENARIO("device-malloc") {
    if (cured) return static_cast<void>(unwritten<char>(64));
    allocate<<<1, 1>>>(zeros<void*>(1), 64);
}

SCENARIO("known-instruction") {
    int* out = unwritten(1);
    add_in_ptx<<<1, 1>>>(out, 40, 2);
    expect(out, 42);
}
