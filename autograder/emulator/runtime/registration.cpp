#include "runtime/registration.hpp"

#include <algorithm>
#include <map>
#include <string>

#include "runtime/runtime.hpp"

namespace warplab::emulator {
namespace {

/// It is apart from the Runtime, so that a program loads its device code only once it uses the device.
struct Registry {
    std::map<const void*, std::string> kernel_names;
    std::map<const void*, std::string> variable_names;
    std::map<const void*, RegisteredKernel> kernels;
};

Registry& registry() {
    static auto* instance = new Registry;
    return *instance;
}

[[noreturn]] void stop_missing(const std::string& name) {
    stop_unsupported(name + ", which the compiler left out of the device code", host_place());
}

}  // namespace

RegisteredKernel* registered_kernel(const Device& device, const void* address) {
    auto& kernels = registry().kernels;
    if (const auto known = kernels.find(address); known != kernels.end()) return &known->second;
    const auto name = registry().kernel_names.find(address);
    if (name == registry().kernel_names.end()) return nullptr;
    const std::optional<Kernel> kernel = device.find_kernel(name->second);
    if (!kernel) stop_missing(name->second);
    const std::size_t taken = std::min(kernel->static_shared_bytes, card().shared_per_block);
    return &(kernels[address] = {*kernel, card().shared_per_block - taken});
}

Region* registered_variable(const Device& device, const void* address) {
    const auto name = registry().variable_names.find(address);
    if (name == registry().variable_names.end()) return nullptr;
    Region* region = device.find_variable(name->second);
    if (region == nullptr) stop_missing(name->second);
    return region;
}

}  // namespace warplab::emulator

using namespace warplab::emulator;

extern "C" {

// The embedded binary is a dummy: the device loads the PTX file that the settings name.
void** __cudaRegisterFatBinary(void* /*binary*/) {
    static void* handle = nullptr;
    return &handle;
}

void __cudaRegisterFatBinaryEnd(void** /*handle*/) {}

// Destructors that run later may still launch kernels.
void __cudaUnregisterFatBinary(void** /*handle*/) {}

int __cudaRegisterFunction(void** /*handle*/, const void* stub, const char* /*device_function*/,
                           const char* name, int /*thread_limit*/, void* /*thread*/, void* /*block*/,
                           void* /*block_size*/, void* /*grid_size*/, int* /*warp_size*/) {
    const std::lock_guard lock(runtime_mutex());
    registry().kernel_names[stub] = name;
    return 0;
}

void __cudaRegisterVar(void** /*handle*/, const void* shadow, const char* /*device_address*/,
                       const char* name, int /*external*/, std::size_t /*size*/, int /*constant*/,
                       int /*global*/) {
    const std::lock_guard lock(runtime_mutex());
    registry().variable_names[shadow] = name;
}
}
