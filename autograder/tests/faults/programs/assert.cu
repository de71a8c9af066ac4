// An assertion in a kernel that fails in one thread, or in none.
// Wrong: assertion-fails cuda-error
// Right: assertion-holds
#undef NDEBUG
#include <assert.h>

#include "scenario.cuh"

__global__ void number(int* out, int limit) {
    const int i = global_index();
    assert(i < limit);  // <- assertion-fails
    out[i] = i;
}

SCENARIO("assertion-fails") {
    number<<<2, 32>>>(zeros(64), cured ? 64 : 63);
}

SCENARIO("assertion-holds") {
    int* out = unwritten(64);
    number<<<2, 32>>>(out, 64);
    expect_each(out, 64, [](int i) { return i; });
}
