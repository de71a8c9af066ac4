// The worker stands between the student's code and part of the CUDA runtime, by the linker's --wrap.
// So a failed call names its line even if the student ignores its result.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <string>
#include <vector>

#include "worker/protocol.hpp"

namespace warplab::worker {

/// Sets the rules for the calls that follow.
void intercept_as(const protocol::Request& request);

/// The rules of this call.
protocol::Launches launch_rule();

/// Counts from the start of the call.
protocol::Usage& usage();

/// What stands for every array while launches are only validated. The host cannot follow it.
char* hollow_array();

/// What the student's code copied to the device in this call, oldest first, if the request asked for it.
const std::vector<std::string>& recorded_uploads();

}  // namespace warplab::worker

// The grader wraps each function that has a __wrap_ definition.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define INTERCEPT_AS(Result, name, ...)           \
    extern "C" Result __real_##name(__VA_ARGS__); \
    extern "C" Result __wrap_##name(__VA_ARGS__)
#define INTERCEPT(name, ...) INTERCEPT_AS(cudaError_t, name, __VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)

// The runtime's own functions, for the worker's use.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {
cudaError_t __real_cudaMalloc(void** pointer, std::size_t size);
cudaError_t __real_cudaFree(void* pointer);
cudaError_t __real_cudaMallocHost(void** pointer, std::size_t size);
cudaError_t __real_cudaFreeHost(void* pointer);
cudaError_t __real_cudaMemcpy(void* to, const void* from, std::size_t size, cudaMemcpyKind kind);
cudaError_t __real_cudaMemcpyFromSymbol(void* to, const void* symbol, std::size_t size, std::size_t offset,
                                        cudaMemcpyKind kind);
cudaError_t __real_cudaMemset(void* to, int value, std::size_t size);
}
// NOLINTEND(bugprone-reserved-identifier)
