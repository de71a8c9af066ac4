// Which kernel or variable on the device an address in the host program stands for. The compiler's start-up
// code says so, before main.
#pragma once

#include <cstddef>

#include "runtime/device.hpp"

namespace warplab::emulator {

struct RegisteredKernel {
    Kernel kernel;
    std::size_t dynamic_shared_limit = 0;  ///< cudaFuncSetAttribute changes it.
};

/// Each gives null if the address stands for none. The caller holds the runtime's lock.
RegisteredKernel* registered_kernel(const Device& device, const void* address);
Region* registered_variable(const Device& device, const void* address);

/// Where the host keeps the variable of this name in the PTX, if it is __managed__. Else null.
void* managed_address(const std::string& name);

}  // namespace warplab::emulator
