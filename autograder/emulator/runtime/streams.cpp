// Streams, events and host callbacks. Every operation has run by the time its call returns, so a query always
// finds it done, and a program that is told so has waited.
#include <algorithm>

#include "runtime/runtime.hpp"

namespace warplab::emulator {
namespace {

/// Programs divide by the time between two events.
constexpr double least_milliseconds = 0.001;

Event* find_event(Runtime& runtime, cudaEvent_t handle) {
    const auto found = runtime.events.find(handle);
    return found == runtime.events.end() ? nullptr : &found->second;
}

cudaError_t wait_for_stream(cudaStream_t handle) {
    const LockedRuntime runtime;
    const std::optional<StreamId> stream = runtime->find_stream(handle);
    if (!stream) return fail(cudaErrorInvalidResourceHandle);
    runtime->wait_for(*stream);
    return cudaSuccess;
}

void require_reached(const Runtime& runtime, const Event& event) {
    const Operation* pending = runtime.device.timeline.unwaited_before(*event.recorded);
    if (pending == nullptr || settings().checks != Checks::all) return;
    stop({FindingKind::stream_order,
          "The time between two events is read before waiting for them",
          {host_place("cudaEventElapsedTime is called"),
           {.action = pending->name + " may still be running", .frames = pending->frames}},
          "cudaEventElapsedTime does not wait. Until the GPU has reached both events, it fails with "
          "cudaErrorNotReady.",
          "Call cudaEventSynchronize on the later event first."});
}

}  // namespace
}  // namespace warplab::emulator

using namespace warplab::emulator;

cudaError_t cudaDeviceSynchronize() {
    LockedRuntime()->wait_for_all();
    return cudaSuccess;
}

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
    return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
    if (stream == nullptr || flags > cudaStreamNonBlocking) return fail(cudaErrorInvalidValue);
    *stream = stream_handle(LockedRuntime()->device.timeline.create_stream(flags != cudaStreamNonBlocking));
    return cudaSuccess;
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int /*priority*/) {
    return cudaStreamCreateWithFlags(stream, flags);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    const LockedRuntime runtime;
    const std::optional<StreamId> id = runtime->find_stream(stream);
    if (!id || id == default_stream || stream == cudaStreamPerThread)
        return fail(cudaErrorInvalidResourceHandle);
    runtime->device.timeline.destroy_stream(*id);
    return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    return wait_for_stream(stream);
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
    return wait_for_stream(stream);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned /*flags*/) {
    const LockedRuntime runtime;
    const std::optional<StreamId> id = runtime->find_stream(stream);
    const Event* found = find_event(*runtime, event);
    if (!id || found == nullptr) return fail(cudaErrorInvalidResourceHandle);
    if (found->captured) {
        Capture& own = runtime->captures[*id];
        if (own.graph != nullptr && own.graph != found->captured->graph) return fail(cudaErrorIllegalState);
        own.graph = found->captured->graph;
        own.last.insert(found->captured->last.begin(), found->captured->last.end());
    } else if (found->recorded) {
        runtime->device.timeline.stream_waits(*id, *found->recorded);
    }
    return cudaSuccess;
}

// A callback may tell the rest of the program that the stream has got this far, so it counts as a wait.
cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data,
                                  unsigned /*flags*/) {
    const cudaError_t status = callback == nullptr ? fail(cudaErrorInvalidValue) : wait_for_stream(stream);
    if (status == cudaSuccess) callback(stream, status, data);
    return status;
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
    const Work again = [=](cudaStream_t later) { return cudaLaunchHostFunc(later, function, data); };
    if (const LockedRuntime runtime;
        capture(*runtime, runtime->find_stream(stream).value_or(default_stream), again))
        return cudaSuccess;
    const cudaError_t status = function == nullptr ? fail(cudaErrorInvalidValue) : wait_for_stream(stream);
    if (status == cudaSuccess) function(data);
    return status;
}

cudaError_t cudaEventCreate(cudaEvent_t* event) {
    return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
    if (event == nullptr) return fail(cudaErrorInvalidValue);
    const LockedRuntime runtime;
    *event = reinterpret_cast<cudaEvent_t>(++runtime->events_made);
    runtime->events[*event].timed = (flags & cudaEventDisableTiming) == 0;
    return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    return LockedRuntime()->events.erase(event) > 0 ? cudaSuccess : fail(cudaErrorInvalidResourceHandle);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    const LockedRuntime runtime;
    const std::optional<StreamId> id = runtime->find_stream(stream);
    Event* found = find_event(*runtime, event);
    if (!id || found == nullptr) return fail(cudaErrorInvalidResourceHandle);
    if (runtime->captures.contains(*id)) {
        found->captured = runtime->captures.at(*id);
        return cudaSuccess;
    }
    found->recorded = runtime->device.timeline.record(*id);
    if (const auto& stopwatch = runtime->device.stopwatch)
        found->seconds = stopwatch->time_of(*found->recorded);
    return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    const LockedRuntime runtime;
    const Event* found = find_event(*runtime, event);
    if (found == nullptr) return fail(cudaErrorInvalidResourceHandle);
    if (found->recorded) runtime->wait_for(*found->recorded);
    return cudaSuccess;
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    return cudaEventSynchronize(event);
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
    const LockedRuntime runtime;
    for (cudaEvent_t handle : {start, end}) {
        const Event* event = find_event(*runtime, handle);
        if (event == nullptr || !event->recorded || !event->timed)
            return fail(cudaErrorInvalidResourceHandle);
    }
    for (cudaEvent_t handle : {end, start}) require_reached(*runtime, *find_event(*runtime, handle));
    const double elapsed = 1e3 * (find_event(*runtime, end)->seconds - find_event(*runtime, start)->seconds);
    return answer(milliseconds,
                  static_cast<float>(elapsed < 0 ? elapsed : std::max(elapsed, least_milliseconds)));
}
