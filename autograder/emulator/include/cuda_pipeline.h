// A thread's asynchronous copies from global to shared memory.
#pragma once

#include <cuda_runtime.h>

#define WARPLAB_COPY(bytes)                                                           \
    if (size == bytes) {                                                              \
        asm volatile("cp.async.anywhere.ca.shared.global [%0], [%1], " #bytes ", %2;" \
                     :                                                                \
                     : "l"(to), "l"(from), "r"(static_cast<unsigned>(size - zeros))   \
                     : "memory");                                                     \
    }

WARPLAB_DEVICE void __pipeline_memcpy_async(void* to, const void* from, size_t size, size_t zeros = 0) {
    assert(size == 4 || size == 8 || size == 16);
    WARPLAB_COPY(4)
    WARPLAB_COPY(8)
    WARPLAB_COPY(16)
}

WARPLAB_DEVICE void __pipeline_commit() {
    asm volatile("cp.async.anywhere.commit_group;" ::: "memory");
}

WARPLAB_DEVICE void __pipeline_wait_prior(unsigned newest) {
    asm volatile("cp.async.anywhere.wait_group %0;" : : "r"(newest) : "memory");
}

#undef WARPLAB_COPY
