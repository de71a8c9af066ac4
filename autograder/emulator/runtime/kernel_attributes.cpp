// What a program can ask and set about one kernel, occupancy included.
#include <algorithm>

#include "runtime/registration.hpp"
#include "runtime/runtime.hpp"

namespace warplab::emulator {
namespace {

/// Runs `use` on the kernel with the lock held.
template <class Function>
cudaError_t with_kernel(const void* address, Function use) {
    const LockedRuntime runtime;
    RegisteredKernel* registered = registered_kernel(runtime->device, address);
    return registered == nullptr ? fail(cudaErrorInvalidDeviceFunction) : use(*registered);
}

unsigned most_threads(const Kernel& kernel) {
    const unsigned by_registers = card().threads_for(LockedRuntime()->device.registers_of(kernel));
    return std::min(kernel.max_threads.value_or(by_registers), card().threads_per_block);
}

unsigned resident_blocks(const RegisteredKernel& registered, unsigned threads, std::size_t dynamic_shared) {
    const Kernel& kernel = registered.kernel;
    if (threads > kernel.max_threads.value_or(threads) || dynamic_shared > registered.dynamic_shared_limit)
        return 0;
    return blocks_per_multiprocessor(threads, kernel.static_shared_bytes + dynamic_shared);
}

}  // namespace
}  // namespace warplab::emulator

using namespace warplab::emulator;

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
    return with_kernel(kernel, [&](const RegisteredKernel& registered) {
        cudaFuncAttributes result{};
        result.sharedSizeBytes = registered.kernel.static_shared_bytes;
        result.maxThreadsPerBlock = static_cast<int>(most_threads(registered.kernel));
        result.numRegs = static_cast<int>(LockedRuntime()->device.registers_of(registered.kernel));
        result.ptxVersion = LockedRuntime()->device.code_architecture();  // CUB chooses its tiles by it.
        result.binaryVersion = card().architecture;
        result.maxDynamicSharedSizeBytes = static_cast<int>(registered.dynamic_shared_limit);
        result.preferredShmemCarveout = cudaSharedmemCarveoutDefault;
        return answer(attributes, result);
    });
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
    return with_kernel(kernel, [&](RegisteredKernel& registered) {
        if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return cudaSuccess;
        const auto bytes = static_cast<std::size_t>(value);
        if (value < 0 || registered.kernel.static_shared_bytes + bytes > card().shared_per_multiprocessor) {
            return fail(cudaErrorInvalidValue);
        }
        registered.dynamic_shared_limit = bytes;
        return cudaSuccess;
    });
}

cudaError_t cudaFuncSetCacheConfig(const void* /*kernel*/, cudaFuncCache /*preference*/) {
    return cudaSuccess;
}

cudaError_t cudaFuncSetSharedMemConfig(const void* /*kernel*/, cudaSharedMemConfig /*preference*/) {
    return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel, int block_size,
                                                          size_t shared) {
    if (block_size <= 0) return fail(cudaErrorInvalidValue);
    return with_kernel(kernel, [&](const RegisteredKernel& registered) {
        return answer(
            blocks, static_cast<int>(resident_blocks(registered, static_cast<unsigned>(block_size), shared)));
    });
}

cudaError_t cudaOccupancyMaxPotentialBlockSize(int* grid_size, int* block_size, const void* kernel,
                                               size_t shared, int block_size_limit) {
    if (grid_size == nullptr || block_size == nullptr) return fail(cudaErrorInvalidValue);
    return with_kernel(kernel, [&](const RegisteredKernel& registered) {
        unsigned limit = most_threads(registered.kernel);
        if (block_size_limit > 0) limit = std::min(limit, static_cast<unsigned>(block_size_limit));
        unsigned best_threads = 0;
        unsigned best_blocks = 0;
        for (unsigned threads = limit; threads > 0; threads = (threads - 1) / warp_size * warp_size) {
            const unsigned blocks = resident_blocks(registered, threads, shared);
            if (blocks * threads <= best_blocks * best_threads) continue;
            best_threads = threads;
            best_blocks = blocks;
        }
        *block_size = static_cast<int>(best_threads);
        *grid_size = static_cast<int>(best_blocks) * card().multiprocessors;
        return cudaSuccess;
    });
}
