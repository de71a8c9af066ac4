#include "runtime/host_faults.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>

#include "runtime/runtime.hpp"

namespace warplab::emulator {
namespace {

struct sigaction previous_action;

/// `trampoline` is where the signal handler returns to. The frame after it is the faulting instruction
/// itself, so it moves on by one to be read like the return addresses around it.
Place faulting_place(const void* trampoline, std::string action) {
    Place place = host_place(std::move(action));
    Frames& frames = place.frames;
    const auto found = std::find(frames.begin(), frames.end(), reinterpret_cast<std::uint64_t>(trampoline));
    if (found != frames.end()) {
        frames.erase(frames.begin(), found + 1);
        if (!frames.empty()) ++frames.front();
    }
    return place;
}

Fault device_memory_fault(const Region* region, Place place) {
    return {FindingKind::host_pointer,
            "Device memory used on the host",
            {std::move(place)},
            fmt::format("The pointer leads to {}, on the GPU. Only kernels can follow it.",
                        region != nullptr ? "{array}" : "memory"),
            "Copy the data between the device and a host array with cudaMemcpy, and use that array here.",
            region != nullptr ? std::optional(subject_of(*region)) : std::nullopt};
}

Fault conflict_fault(const Conflict& conflict, const void* trampoline) {
    const Operation& operation = conflict.operation;
    const bool upload = conflict.use == Use::upload;
    return {
        FindingKind::stream_order,
        upload ? "The host changes memory that is still being copied"
               : "The host uses a result before waiting for it",
        {faulting_place(trampoline, upload ? "the host writes" : "the host uses the memory"),
         {.action = fmt::format("{} {} it", operation.name, upload ? "reads" : "writes"),
          .frames = operation.frames}},
        fmt::format(
            "The memory is in {{array}}. The host only queued {}, and on a GPU that may not have run yet.",
            operation.name),
        "Wait first, with cudaStreamSynchronize on that stream or with cudaDeviceSynchronize.",
        subject_of(*conflict.region)};
}

/// True if the access was harmless and can be tried again.
bool explain(std::uint64_t address, const void* trampoline, bool is_atomic) {
    const LockedRuntime runtime;
    if (Memory::is_device_address(address)) {
        stop(device_memory_fault(runtime->device.memory.find(address),
                                 faulting_place(trampoline, "the host follows a device pointer")));
    }
    if (const FreedHostMemory* freed = runtime->host_memory.find_freed(address)) {
        stop({FindingKind::out_of_bounds,
              "Memory used after it was freed",
              {faulting_place(trampoline, "the host uses it"),
               {.action = "it was freed", .frames = freed->freed_at}},
              fmt::format("The pointer leads to an allocation of {} bytes that is gone.", freed->size),
              "Free memory only after its last use."});
    }
    if (!runtime->host_memory.covers(address)) return false;
    const std::optional<Conflict> conflict = runtime->host_memory.judge(address);
    if (conflict && is_atomic)
        stop_unsupported("atomics by the host beside a running kernel",
                         faulting_place(trampoline, "it makes one"));
    if (conflict) stop(conflict_fault(*conflict, trampoline));
    return true;
}

bool is_at_an_atomic([[maybe_unused]] const void* context) {
#ifdef __x86_64__
    constexpr unsigned char lock_prefix = 0xF0;
    const auto next = static_cast<const ucontext_t*>(context)->uc_mcontext.gregs[REG_RIP];
    return is_mapped_on_host(next) && *reinterpret_cast<const unsigned char*>(next) == lock_prefix;
#else
    return false;
#endif
}

// A fault comes from the program's own access, never from within the allocator, so this may lock and
// allocate.
void on_fault(int number, siginfo_t* info, void* context) {
    const bool from_access = info->si_code > 0;
    if (from_access && explain(reinterpret_cast<std::uint64_t>(info->si_addr), __builtin_return_address(0),
                               is_at_an_atomic(context)))
        return;
    if (previous_action.sa_handler == SIG_DFL || previous_action.sa_handler == SIG_IGN) {
        std::signal(number, SIG_DFL);
        std::raise(number);
    } else if ((previous_action.sa_flags & SA_SIGINFO) != 0) {
        previous_action.sa_sigaction(number, info, context);
    } else {
        previous_action.sa_handler(number);
    }
}

}  // namespace

void catch_host_faults() {
    host_frames();  // The first backtrace loads a library, which a signal handler cannot do.
    struct sigaction action {};
    action.sa_sigaction = on_fault;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    sigaction(SIGSEGV, &action, &previous_action);
    // A program's own assert fails on a sample's outputs, and the estimate is still wanted.
    if (settings().samples) std::signal(SIGABRT, [](int) { std::exit(EXIT_FAILURE); });
}

}  // namespace warplab::emulator
