#include "runtime/runtime.hpp"

#include <cstdlib>

#include "runtime/host_faults.hpp"

namespace warplab::emulator {
namespace {

/// Keeps the handles of created streams clear of cudaStreamLegacy and cudaStreamPerThread, and of the small
/// numbers that a mistake in <<<...>>> passes.
constexpr std::uintptr_t stream_handle_base = 0x5712'0000;

void end_implicit_measurement() {
    const LockedRuntime runtime;
    if (!runtime->measures_itself) runtime->end_measurement();
}

Runtime& the_runtime() {
    static Runtime* runtime = nullptr;
    if (runtime == nullptr) {
        runtime = new Runtime;
        runtime->begin_measurement();
        catch_host_faults();
        std::atexit(end_implicit_measurement);
    }
    return *runtime;
}

}  // namespace

std::optional<StreamId> Runtime::find_stream(cudaStream_t handle) {
    if (handle == nullptr || handle == cudaStreamLegacy) return default_stream;
    if (handle == cudaStreamPerThread) {
        thread_local const StreamId own = device.timeline.create_stream(/*blocking=*/true);
        return own;
    }
    const StreamId stream = reinterpret_cast<std::uintptr_t>(handle) - stream_handle_base;
    if (stream == default_stream || !device.timeline.has_stream(stream)) return std::nullopt;
    return stream;
}

void Runtime::wait_for(const Clock& event) {
    device.host_has_waited = true;
    if (device.stopwatch) device.stopwatch->wait_for(event);
    device.timeline.host_waits(event);
    host_memory.settle();
}

void Runtime::wait_for(StreamId stream) {
    refuse_in_capture(*this, stream);
    wait_for(device.timeline.record(stream));
}

void Runtime::wait_for_all() {
    if (!captures.empty()) refuse_in_capture(*this, captures.begin()->first);
    device.host_has_waited = true;
    if (device.stopwatch) device.stopwatch->wait_for_all();
    device.timeline.host_waits_for_all();
    host_memory.settle();
}

void Runtime::begin_measurement() {
    counts = {};
    overlap_before_measurement = device.timeline.bytes_free_to_overlap();
    device.begin_measurement();
}

void Runtime::end_measurement() {
    counts.bytes_free_to_overlap = device.timeline.bytes_free_to_overlap() - overlap_before_measurement;
    device.end_measurement(counts, measures_itself);
}

cudaStream_t stream_handle(StreamId stream) {
    return reinterpret_cast<cudaStream_t>(stream_handle_base + stream);
}

std::recursive_mutex& runtime_mutex() {
    static auto* mutex = new std::recursive_mutex;
    return *mutex;
}

LockedRuntime::LockedRuntime() : lock_(runtime_mutex()), runtime_(the_runtime()) {}

}  // namespace warplab::emulator
