// The C++ overloads of the runtime's functions, which spare a program the casts. Part of cuda_runtime_api.h.
#pragma once

// Without lines of its own, a wrapper leaves a fault at the line that calls it.
#ifdef __clang__
#define WARPLAB_OVERLOAD __attribute__((always_inline, nodebug)) inline cudaError_t
#else
#define WARPLAB_OVERLOAD __attribute__((always_inline, artificial)) inline cudaError_t
#endif

// The casts are C's, since T may be const, volatile or a function.

template <class T>
WARPLAB_OVERLOAD cudaMalloc(T** pointer, size_t size) {
    return cudaMalloc((void**)pointer, size);
}

template <class T>
WARPLAB_OVERLOAD cudaMallocAsync(T** pointer, size_t size, cudaStream_t stream) {
    return cudaMallocAsync((void**)pointer, size, stream);
}

template <class T>
WARPLAB_OVERLOAD cudaMallocPitch(T** pointer, size_t* pitch, size_t width, size_t height) {
    return cudaMallocPitch((void**)pointer, pitch, width, height);
}

template <class T>
WARPLAB_OVERLOAD cudaMallocManaged(T** pointer, size_t size, unsigned flags = cudaMemAttachGlobal) {
    return cudaMallocManaged((void**)pointer, size, flags);
}

template <class T>
WARPLAB_OVERLOAD cudaMallocHost(T** pointer, size_t size, unsigned flags = 0) {
    return cudaHostAlloc((void**)pointer, size, flags);
}

template <class T>
WARPLAB_OVERLOAD cudaHostAlloc(T** pointer, size_t size, unsigned flags) {
    return cudaHostAlloc((void**)pointer, size, flags);
}

template <class T>
WARPLAB_OVERLOAD cudaHostGetDevicePointer(T** pointer, void* host_pointer, unsigned flags) {
    return cudaHostGetDevicePointer((void**)pointer, host_pointer, flags);
}

WARPLAB_OVERLOAD cudaMemPrefetchAsync(const void* pointer, size_t size, cudaMemLocation location,
                                      unsigned /*flags*/, cudaStream_t stream = nullptr) {
    return cudaMemPrefetchAsync(pointer, size, location.id, stream);
}

WARPLAB_OVERLOAD cudaMemAdvise(const void* pointer, size_t size, cudaMemoryAdvise advice,
                               cudaMemLocation location) {
    return cudaMemAdvise(pointer, size, advice, location.id);
}

template <class T>
WARPLAB_OVERLOAD cudaMemcpyToSymbol(const T& symbol, const void* from, size_t size, size_t offset = 0,
                                    cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
    return cudaMemcpyToSymbol((const void*)&symbol, from, size, offset, kind);
}

template <class T>
WARPLAB_OVERLOAD cudaMemcpyFromSymbol(void* to, const T& symbol, size_t size, size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
    return cudaMemcpyFromSymbol(to, (const void*)&symbol, size, offset, kind);
}

template <class T>
WARPLAB_OVERLOAD cudaMemcpyToSymbolAsync(const T& symbol, const void* from, size_t size, size_t offset = 0,
                                         cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                         cudaStream_t stream = nullptr) {
    return cudaMemcpyToSymbolAsync((const void*)&symbol, from, size, offset, kind, stream);
}

template <class T>
WARPLAB_OVERLOAD cudaMemcpyFromSymbolAsync(void* to, const T& symbol, size_t size, size_t offset = 0,
                                           cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                           cudaStream_t stream = nullptr) {
    return cudaMemcpyFromSymbolAsync(to, (const void*)&symbol, size, offset, kind, stream);
}

template <class T>
WARPLAB_OVERLOAD cudaGetSymbolAddress(void** pointer, const T& symbol) {
    return cudaGetSymbolAddress(pointer, (const void*)&symbol);
}

template <class T>
WARPLAB_OVERLOAD cudaGetSymbolSize(size_t* size, const T& symbol) {
    return cudaGetSymbolSize(size, (const void*)&symbol);
}

WARPLAB_OVERLOAD cudaEventCreate(cudaEvent_t* event, unsigned flags) {
    return cudaEventCreateWithFlags(event, flags);
}

template <class T>
WARPLAB_OVERLOAD cudaLaunchKernel(T* kernel, dim3 grid, dim3 block, void** arguments, size_t shared = 0,
                                  cudaStream_t stream = nullptr) {
    return cudaLaunchKernel((const void*)kernel, grid, block, arguments, shared, stream);
}

template <class T>
WARPLAB_OVERLOAD cudaLaunchCooperativeKernel(T* kernel, dim3 grid, dim3 block, void** arguments,
                                             size_t shared = 0, cudaStream_t stream = nullptr) {
    return cudaLaunchCooperativeKernel((const void*)kernel, grid, block, arguments, shared, stream);
}

template <class T>
WARPLAB_OVERLOAD cudaFuncGetAttributes(cudaFuncAttributes* attributes, T* kernel) {
    return cudaFuncGetAttributes(attributes, (const void*)kernel);
}

template <class T>
WARPLAB_OVERLOAD cudaFuncSetAttribute(T* kernel, cudaFuncAttribute attribute, int value) {
    return cudaFuncSetAttribute((const void*)kernel, attribute, value);
}

template <class T>
WARPLAB_OVERLOAD cudaFuncSetCacheConfig(T* kernel, cudaFuncCache preference) {
    return cudaFuncSetCacheConfig((const void*)kernel, preference);
}

template <class T>
WARPLAB_OVERLOAD cudaFuncSetSharedMemConfig(T* kernel, cudaSharedMemConfig preference) {
    return cudaFuncSetSharedMemConfig((const void*)kernel, preference);
}

template <class T>
WARPLAB_OVERLOAD cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, T* kernel, int block_size,
                                                               size_t shared) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void*)kernel, block_size, shared);
}

template <class T>
WARPLAB_OVERLOAD cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, T* kernel,
                                                                        int block_size, size_t shared,
                                                                        unsigned /*flags*/) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void*)kernel, block_size, shared);
}

WARPLAB_REMOVED("Call cudaDeviceSynchronize.") WARPLAB_OVERLOAD cudaThreadSynchronize() {
    return cudaDeviceSynchronize();
}

WARPLAB_REMOVED("Call cudaDeviceReset.") WARPLAB_OVERLOAD cudaThreadExit() {
    return cudaDeviceReset();
}

template <class T>
WARPLAB_OVERLOAD cudaOccupancyMaxPotentialBlockSize(int* grid_size, int* block_size, T* kernel,
                                                    size_t shared = 0, int block_size_limit = 0) {
    return cudaOccupancyMaxPotentialBlockSize(grid_size, block_size, (const void*)kernel, shared,
                                              block_size_limit);
}

#undef WARPLAB_OVERLOAD
