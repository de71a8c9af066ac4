// Jobs that do nothing but reach one of the card's limits. They run in a worker and are timed like any
// solution.
#pragma once

#include <cstddef>

/// Copies `bytes` within device memory, `repeats` times.
void copy_on_device(std::size_t bytes, int repeats);

/// Copies `bytes` from pinned host memory to the device, `repeats` times.
void upload(std::size_t bytes, int repeats);

/// Runs `each` fused multiply-adds, a multiple of 256, in each of `threads` threads, a multiple of 256.
void multiply_add(int threads, int each);

/// The same in half precision on tensor cores, where `each` is a multiple of 512.
void tensor_multiply_add(int threads, int each);
