// The state behind the CUDA runtime's functions, and the one lock on it.
#pragma once

#include <cuda_runtime_api.h>

#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "runtime/device.hpp"
#include "runtime/errors.hpp"
#include "runtime/graph.hpp"
#include "runtime/host_memory.hpp"

namespace warplab::emulator {

struct Event {
    std::optional<Clock> recorded;
    bool timed = true;
    double seconds = 0;  ///< By the stopwatch.
    std::optional<Capture> captured;
};

struct Runtime {
    Device device;
    HostMemory host_memory{device.memory, device.timeline};
    std::set<Region*> allocations;           ///< The live ones on the device. Variables are not among them.
    std::vector<Frames> recent_allocations;  ///< See Region::allocated_after.
    bool was_reset = false;

    std::map<cudaEvent_t, Event> events;
    std::uintptr_t events_made = 0;

    std::map<StreamId, Capture> captures;
    std::set<cudaGraph_t> graphs;
    std::set<cudaGraphExec_t> ready_graphs;
    std::set<cudaArray_const_t> arrays;

    HostCounts counts;
    std::size_t overlap_before_measurement = 0;
    bool measures_itself = false;  ///< The program marks its own measurements.

    /// Nothing if the handle names no stream.
    std::optional<StreamId> find_stream(cudaStream_t handle);

    void wait_for(const Clock& event);
    void wait_for(StreamId stream);
    void wait_for_all();

    void begin_measurement();
    void end_measurement();
};

cudaStream_t stream_handle(StreamId stream);

/// Recursive, since a signal handler takes it.
std::recursive_mutex& runtime_mutex();

/// Holds the lock while it lives. The runtime is made on first use and never destroyed, since the
/// constructors and destructors of a program's global objects may call it.
class LockedRuntime {
public:
    LockedRuntime();

    Runtime& operator*() const { return runtime_; }
    Runtime* operator->() const { return &runtime_; }

private:
    std::lock_guard<std::recursive_mutex> lock_;
    Runtime& runtime_;
};

}  // namespace warplab::emulator
