#include "runtime/errors.hpp"

#include <utility>

namespace warplab::emulator {
namespace {

thread_local cudaError_t last_error = cudaSuccess;

struct Description {
    const char* name;
    const char* text;
};

Description describe(cudaError_t error) {
#define WARPLAB_ERROR(code, text) \
    case code:                    \
        return {#code, text};
    switch (error) {
        WARPLAB_ERROR(cudaSuccess, "no error")
        WARPLAB_ERROR(cudaErrorInvalidValue, "invalid argument")
        WARPLAB_ERROR(cudaErrorMemoryAllocation, "out of memory")
        WARPLAB_ERROR(cudaErrorInitializationError, "initialization error")
        WARPLAB_ERROR(cudaErrorCudartUnloading, "driver shutting down")
        WARPLAB_ERROR(cudaErrorInvalidConfiguration, "invalid configuration argument")
        WARPLAB_ERROR(cudaErrorInvalidPitchValue, "invalid pitch argument")
        WARPLAB_ERROR(cudaErrorInvalidSymbol, "invalid device symbol")
        WARPLAB_ERROR(cudaErrorInvalidHostPointer, "invalid host pointer")
        WARPLAB_ERROR(cudaErrorInvalidDevicePointer, "invalid device pointer")
        WARPLAB_ERROR(cudaErrorInvalidMemcpyDirection, "invalid copy direction for memcpy")
        WARPLAB_ERROR(cudaErrorInsufficientDriver, "the driver is too old")
        WARPLAB_ERROR(cudaErrorDevicesUnavailable, "the devices are busy or unavailable")
        WARPLAB_ERROR(cudaErrorMissingConfiguration, "the launch is not configured")
        WARPLAB_ERROR(cudaErrorInvalidDeviceFunction, "invalid device function")
        WARPLAB_ERROR(cudaErrorNoDevice, "no CUDA-capable device is detected")
        WARPLAB_ERROR(cudaErrorInvalidDevice, "invalid device ordinal")
        WARPLAB_ERROR(cudaErrorNoKernelImageForDevice, "no kernel image suits the device")
        WARPLAB_ERROR(cudaErrorECCUncorrectable, "uncorrectable ECC error encountered")
        WARPLAB_ERROR(cudaErrorUnsupportedLimit, "the limit is not supported")
        WARPLAB_ERROR(cudaErrorInvalidResourceHandle, "invalid resource handle")
        WARPLAB_ERROR(cudaErrorNotReady, "device not ready")
        WARPLAB_ERROR(cudaErrorIllegalAddress, "an illegal memory access was encountered")
        WARPLAB_ERROR(cudaErrorLaunchOutOfResources, "too many resources requested for launch")
        WARPLAB_ERROR(cudaErrorLaunchTimeout, "the launch timed out")
        WARPLAB_ERROR(cudaErrorAssert, "device-side assert triggered")
        WARPLAB_ERROR(cudaErrorHostMemoryAlreadyRegistered, "the host memory is already registered")
        WARPLAB_ERROR(cudaErrorHostMemoryNotRegistered, "the host memory is not registered")
        WARPLAB_ERROR(cudaErrorIllegalInstruction, "an illegal instruction was encountered")
        WARPLAB_ERROR(cudaErrorMisalignedAddress, "misaligned address")
        WARPLAB_ERROR(cudaErrorLaunchFailure, "unspecified launch failure")
        WARPLAB_ERROR(cudaErrorCooperativeLaunchTooLarge, "too many blocks in cooperative launch")
        WARPLAB_ERROR(cudaErrorNotSupported, "operation not supported")
        WARPLAB_ERROR(cudaErrorInvalidChannelDescriptor, "invalid channel descriptor")
        WARPLAB_ERROR(cudaErrorInvalidFilterSetting, "linear filtering needs a texture that gives floats")
        WARPLAB_ERROR(cudaErrorInvalidNormSetting, "only integers of 8 or 16 bits can be normalised")
        WARPLAB_ERROR(cudaErrorPeerAccessUnsupported, "these devices cannot reach each other")
        WARPLAB_ERROR(cudaErrorPeerAccessAlreadyEnabled, "peer access is already enabled")
        WARPLAB_ERROR(cudaErrorPeerAccessNotEnabled, "peer access has not been enabled")
        WARPLAB_ERROR(cudaErrorIllegalState, "the operation is not allowed in this state")
        WARPLAB_ERROR(cudaErrorStreamCaptureUnsupported,
                      "the operation is not allowed while a stream is captured")
        WARPLAB_ERROR(cudaErrorStreamCaptureUnmatched, "the capture did not begin in this stream")
        WARPLAB_ERROR(cudaErrorStreamCaptureUnjoined,
                      "the capture has work that its stream does not wait for")
        WARPLAB_ERROR(cudaErrorGraphExecUpdateFailure, "the graph has another shape")
        WARPLAB_ERROR(cudaErrorUnknown, "unknown error")
        default:
            return {"unrecognized error code", "unrecognized error code"};
    }
#undef WARPLAB_ERROR
}

}  // namespace

cudaError_t fail(cudaError_t error) {
    return last_error = error;
}

}  // namespace warplab::emulator

using namespace warplab::emulator;

cudaError_t cudaGetLastError() {
    return std::exchange(last_error, cudaSuccess);
}

cudaError_t cudaPeekAtLastError() {
    return last_error;
}

const char* cudaGetErrorName(cudaError_t error) {
    return describe(error).name;
}

const char* cudaGetErrorString(cudaError_t error) {
    return describe(error).text;
}
