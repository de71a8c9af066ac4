#include "runtime/registration.hpp"

#include <algorithm>
#include <map>
#include <string>

#include "parser/link.hpp"
#include "runtime/runtime.hpp"

// The linker marks the ends of the section that __managed__ names.
extern "C" [[gnu::weak]] char __start_warplab_managed[], __stop_warplab_managed[];

namespace warplab::emulator {
namespace {

struct Symbol {
    std::string name;
    std::size_t unit = 0;  ///< The number of its file.
};

/// It is apart from the Runtime, so that a program loads its device code only once it uses the device.
struct Registry {
    std::map<const void*, Symbol> kernel_names;
    std::map<const void*, Symbol> variable_names;
    std::map<const void*, RegisteredKernel> kernels;
    std::size_t unit = 0;  ///< Whose start-up code is running.
};

Registry& registry() {
    static auto* instance = new Registry;
    return *instance;
}

template <class Find>
auto found_on_device(const Symbol& symbol, const Find& find) {
    auto found = find(name_in_unit(symbol.name, symbol.unit));
    if (!found) found = find(symbol.name);
    if (!found)
        stop_unsupported(symbol.name + ", which the compiler left out of the device code", host_place());
    return found;
}

}  // namespace

RegisteredKernel* registered_kernel(const Device& device, const void* address) {
    auto& kernels = registry().kernels;
    if (const auto known = kernels.find(address); known != kernels.end()) return &known->second;
    const auto symbol = registry().kernel_names.find(address);
    if (symbol == registry().kernel_names.end()) return nullptr;
    const Kernel kernel =
        *found_on_device(symbol->second, [&](const std::string& name) { return device.find_kernel(name); });
    const std::size_t taken = std::min(kernel.static_shared_bytes, card().shared_per_block);
    return &(kernels[address] = {kernel, card().shared_per_block - taken});
}

Region* registered_variable(const Device& device, const void* address) {
    const auto symbol = registry().variable_names.find(address);
    if (symbol == registry().variable_names.end()) return nullptr;
    return found_on_device(symbol->second,
                           [&](const std::string& name) { return device.find_variable(name); });
}

void* managed_address(const std::string& name) {
    const auto& all = registry().variable_names;
    for (auto each = all.lower_bound(__start_warplab_managed);
         each != all.lower_bound(__stop_warplab_managed); ++each) {
        if (each->second.name == name) return const_cast<void*>(each->first);
    }
    return nullptr;
}

}  // namespace warplab::emulator

using namespace warplab::emulator;

extern "C" {

// The device loads the PTX file that the settings name. In place of a binary, each file embeds its number.
void** __cudaRegisterFatBinary(void* wrapper) {
    static void* handle = nullptr;
    registry().unit = std::strtoul(static_cast<const char**>(wrapper)[1], nullptr, 10);
    return &handle;
}

// Loading the device code gives managed variables their first values, which the host may read at once.
void __cudaRegisterFatBinaryEnd(void** /*handle*/) {
    if (+__start_warplab_managed == +__stop_warplab_managed) return;
    if (registry().unit > 0) stop_unsupported("__managed__ variables in a program of several .cu files", {});
    const LockedRuntime runtime;
}

// Destructors that run later may still launch kernels.
void __cudaUnregisterFatBinary(void** /*handle*/) {}

int __cudaRegisterFunction(void** /*handle*/, const void* stub, const char* /*device_function*/,
                           const char* name, int /*thread_limit*/, void* /*thread*/, void* /*block*/,
                           void* /*block_size*/, void* /*grid_size*/, int* /*warp_size*/) {
    const std::lock_guard lock(runtime_mutex());
    registry().kernel_names[stub] = {name, registry().unit};
    return 0;
}

void __cudaRegisterVar(void** /*handle*/, const void* shadow, const char* /*device_address*/,
                       const char* name, int /*external*/, std::size_t /*size*/, int /*constant*/,
                       int /*global*/) {
    const std::lock_guard lock(runtime_mutex());
    registry().variable_names[shadow] = {name, registry().unit};
}
}
