// Checks the pointers that a program hands to the runtime. A bad one ends the program with a finding.
#pragma once

#include <cstddef>

#include "runtime/runtime.hpp"
#include "runtime/transfers.hpp"

namespace warplab::emulator {

/// Where a call expects a pointer to lead. Pinned and managed memory pass for either place.
enum class Expect { host, device, either };

/// How a call uses a pointer, for messages.
struct Purpose {
    const char* call;
    const char* role;  ///< "source", "destination"
    Expect expect;
};

/// The `size` bytes at `pointer`.
Side resolve(Runtime& runtime, const void* pointer, std::size_t size, const Purpose& purpose);

/// The live allocation that starts at `pointer`, if `call` is the way to free it.
Region& resolve_for_free(Runtime& runtime, const void* pointer, const char* call, Expect expect);

/// The live region that the pointer lies in, or null.
Region* live_region(Runtime& runtime, const void* pointer);

}  // namespace warplab::emulator
