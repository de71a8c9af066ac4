// CUDA's qualifiers. Under a plain C++ compiler they mean nothing.
#pragma once

#define __HOST_DEFINES_H__  // Without it, Thrust undefines them.

#ifdef __CUDA__

// libstdc++ looks at this too, and leaves out the types that a GPU lacks.
#ifndef __CUDACC__
#define __CUDACC__ 1
#endif

// CUB and libcu++ choose their code by these.
#define __CUDACC_VER_MAJOR__ 11
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 0
#define _LIBCUDACXX_HAS_CUDA_ATOMIC_IMPL

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))

// Clang gives the host a stand-in for each device variable. Kernels work on the stand-ins in this section.
#ifdef __CUDA_ARCH__
#define __managed__ __device__
#else
#define __managed__ __device__ __attribute__((section("warplab_managed")))
#endif

// Later versions have the keyword. It must be empty here, as libstdc++ writes __attribute__((__noinline__)).
#if __clang_major__ < 15
#define __noinline__
#endif

#else

#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)

#endif

#define __forceinline__ inline __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define CUDARTAPI
#define __grid_constant__
#define __maxnreg__(registers)

// For what CUDA 12 has and CUDA 13 lacks. A file that uses it works here, with a warning.
#ifdef __CUDA__
#define WARPLAB_REMOVED(cure) __attribute__((deprecated("CUDA 13 removed it. " cure)))
#else
#define WARPLAB_REMOVED(cure)
#endif

// Without debug information of its own, a wrapper's instructions carry the line that called it.
#ifdef __clang__
#define WARPLAB_INLINE inline __attribute__((always_inline, nodebug))
#else
#define WARPLAB_INLINE inline
#endif
#define WARPLAB_DEVICE __device__ WARPLAB_INLINE
#define WARPLAB_HOST_DEVICE __host__ __device__ WARPLAB_INLINE
