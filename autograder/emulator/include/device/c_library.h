// The part of the C library that kernels may call, and the clocks.
#pragma once

#include <stddef.h>

#include "../driver_types.h"

extern "C" {
// Clang packs the arguments and calls vprintf.
__device__ int printf(const char* format, ...);
__device__ void __assertfail(const char* condition, const char* file, unsigned line, const char* function,
                             size_t character_size);
__device__ void* malloc(size_t bytes);
__device__ void free(void* pointer);

// Thrust names these, which launch from a kernel. The emulator answers a call with `unsupported`.
__device__ void* cudaGetParameterBuffer(size_t alignment, size_t bytes);
__device__ cudaError_t cudaLaunchDevice(void* kernel, void* arguments, dim3 grid, dim3 block, unsigned shared,
                                        cudaStream_t stream);
}

// What glibc's assert expands to.
static WARPLAB_DEVICE void __assert_fail(const char* condition, const char* file, unsigned line,
                                         const char* function) {
    __assertfail(condition, file, line, function, sizeof(char));
}

static WARPLAB_DEVICE void* memcpy(void* to, const void* from, size_t bytes) {
    return __builtin_memcpy(to, from, bytes);
}

static WARPLAB_DEVICE void* memset(void* to, int value, size_t bytes) {
    return __builtin_memset(to, value, bytes);
}

WARPLAB_DEVICE long long clock64() {
    long long cycles;
    asm volatile("mov.u64 %0, %%clock64;" : "=l"(cycles));
    return cycles;
}

static WARPLAB_DEVICE long clock() {
    return clock64();
}

WARPLAB_DEVICE void __nanosleep(unsigned nanoseconds) {
    asm volatile("nanosleep.u32 %0;" : : "r"(nanoseconds) : "memory");
}

WARPLAB_DEVICE void __trap() {
    asm volatile("trap;" : : : "memory");
}

WARPLAB_DEVICE void __brkpt() {
    asm volatile("brkpt;");
}
