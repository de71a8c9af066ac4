// The memory that is allocated in the worker, for the memory limit and for finding leaks.
#pragma once

#include <cstddef>

#include "worker/place.hpp"
#include "worker/protocol.hpp"

namespace warplab::worker {

enum class Owner { worker, student };

void record_allocation(const void* address, std::size_t size, Place place, Owner owner);
void record_release(const void* address);

/// The student's code is about to store a new allocation in this pointer.
void record_overwriting(void* const* pointer);

/// Bytes that the student's code has allocated and not freed.
std::size_t live_bytes();

/// The most that they have been.
std::size_t peak_bytes();

/// Those of them that a static pointer held when it was given a new allocation.
std::size_t lost_bytes();

/// Where the student's code made the newest lost allocation, or else its newest.
protocol::Frames likeliest_leak();

bool is_device_address(const void* address);

}  // namespace warplab::worker
