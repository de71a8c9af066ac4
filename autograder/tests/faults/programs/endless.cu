// Kernels that never end, and one that only takes a while.
// Wrong: flag-never-set timeout deadlock | set the flag
// Wrong: lock-never-released timeout deadlock | release the lock
// Wrong: loop-never-ends timeout limits of the loops | !deadlock
// Wrong: enormous-grid timeout number of blocks
// Right: long-loop
#include "scenario.cuh"

__global__ void wait_for(const volatile int* flag) {
    while (*flag == 0) {
    }
}

__global__ void keep_lock(int* lock, int* total, bool releases) {
    while (atomicCAS(lock, 0, 1) != 0) {
    }
    atomicAdd(total, 1);
    if (releases) atomicExch(lock, 0);
}

__global__ void poll(const volatile int* step, int* out, int rounds) {
    int sum = 0;
    for (int i = 0; i < rounds; ++i) sum += *step;
    *out = sum;
}

__global__ void count_in_twos(volatile unsigned* out, unsigned end) {
    for (unsigned i = 0; i != end; i += 2) *out = i;
}

SCENARIO("flag-never-set") {
    wait_for<<<1, 1>>>(counting(2) + (cured ? 1 : 0));
}

SCENARIO("lock-never-released") {
    keep_lock<<<2, 1>>>(zeros(1), zeros(1), cured);
}

SCENARIO("long-loop") {
    int* out = unwritten(1);
    poll<<<1, 1>>>(counting(2) + 1, out, 150'000);
    expect(out, 150'000);
}

SCENARIO("loop-never-ends") {
    count_in_twos<<<1, 1>>>(zeros<unsigned>(1), cured ? 8 : 7);
}

SCENARIO("enormous-grid") {
    count_in_twos<<<cured ? 2 : 1 << 30, 1>>>(zeros<unsigned>(1), 0);
}
