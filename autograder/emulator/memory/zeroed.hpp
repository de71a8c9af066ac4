// The host memory behind arrays, and behind what is recorded of them.
#pragma once

#include <cstddef>
#include <memory>
#include <new>

namespace warplab::emulator {

struct ReleaseZeroed {
    std::size_t bytes = 0;
    void operator()(void* memory) const;
};

/// Ends the program with a finding if the machine has too little memory free, since the system would
/// otherwise kill it without a word. If a limit of the process refuses, it does so too unless `may_fail`.
[[gnu::noinline]] void* allocate_zeroed(std::size_t bytes, bool may_fail);

/// Zeroed memory whose pages cost nothing until they are touched.
template <class T>
class Zeroed {
public:
    Zeroed() = default;
    explicit Zeroed(std::size_t count) : Zeroed((count + 1) * sizeof(T), false) {}
    Zeroed(std::size_t count, std::nothrow_t /*may_fail*/) : Zeroed((count + 1) * sizeof(T), true) {}

    [[nodiscard]] T* get() const { return memory_.get(); }
    T& operator[](std::size_t index) const { return memory_.get()[index]; }
    explicit operator bool() const { return memory_ != nullptr; }

private:
    Zeroed(std::size_t bytes, bool may_fail)
        : memory_(static_cast<T*>(allocate_zeroed(bytes, may_fail)), {bytes}) {}

    std::unique_ptr<T, ReleaseZeroed> memory_;
};

}  // namespace warplab::emulator
