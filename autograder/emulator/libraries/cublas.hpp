// What the parts of cuBLAS share. It is host code that reaches device memory through the runtime's checks.
#pragma once

#include <cublas_v2.h>
#include <warplab_emulator.h>

struct cublasContext {
    cudaStream_t stream = nullptr;
    cublasPointerMode_t pointers = CUBLAS_POINTER_MODE_HOST;
    cublasMath_t math = CUBLAS_DEFAULT_MATH;

    /// An alpha or a beta.
    template <class T>
    T scalar(const T* pointer) const {
        if (pointers == CUBLAS_POINTER_MODE_HOST) return *pointer;
        T value{};
        warplabLibraryRead(&value, pointer, sizeof value);
        return value;
    }
};

namespace warplab::emulator {

bool is_live(cublasHandle_t handle);

}  // namespace warplab::emulator
