// The operators that CUB offers up to CUDA 12.
#pragma once

#include <cuda_runtime.h>

#include <type_traits>

namespace cub {

struct WARPLAB_REMOVED("Write a functor of your own.") Sum {
    template <class A, class B>
    __host__ __device__ auto operator()(const A& a, const B& b) const {
        return a + b;
    }
};

struct WARPLAB_REMOVED("Write a functor of your own.") Min {
    template <class A, class B>
    __host__ __device__ std::common_type_t<A, B> operator()(const A& a, const B& b) const {
        return b < a ? b : a;
    }
};

struct WARPLAB_REMOVED("Write a functor of your own.") Max {
    template <class A, class B>
    __host__ __device__ std::common_type_t<A, B> operator()(const A& a, const B& b) const {
        return a < b ? b : a;
    }
};

}  // namespace cub
