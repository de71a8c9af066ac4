// A CUDA array. Its rows lie one after another in ordinary device memory.
#pragma once

#include <cuda_runtime_api.h>

struct cudaArray {
    cudaPitchedPtr rows;
    cudaExtent extent;  ///< In texels, and at least 1 each way.
    cudaChannelFormatDesc format;
    unsigned flags;
};

namespace warplab::emulator {

/// 0 if no texture can have the format.
std::size_t texel_bytes(const cudaChannelFormatDesc& format);

}  // namespace warplab::emulator
