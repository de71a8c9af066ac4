// Valid CUDA that the emulator does not run. It must not spoil the other kernels of the file.
// Wrong: unknown-instruction unsupported
// Wrong: later-card unsupported cp.async|needs sm_80
// Right: known-instruction
#include "scenario.cuh"

__global__ void signal_profiler(int* out) {
    asm volatile("pmevent 1;");
    *out = 1;
}

__global__ void commit_copies() {
    asm volatile("cp.async.commit_group;");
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

SCENARIO("later-card") {
    if (!cured) commit_copies<<<1, 1>>>();
}

SCENARIO("known-instruction") {
    int* out = unwritten(1);
    add_in_ptx<<<1, 1>>>(out, 40, 2);
    expect(out, 42);
}
