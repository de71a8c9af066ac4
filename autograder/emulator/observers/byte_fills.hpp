// Warns of a memset whose value was meant for whole elements.
#pragma once

#include <map>

#include "core/state.hpp"
#include "streams/timeline.hpp"

namespace warplab::emulator {

class ByteFills final : public Observer {
public:
    /// For each memset. A value that fits no byte is reported at once.
    void note(const Region& region, int value, const Operation& memset);

    [[nodiscard]] bool wants_accesses() const override { return !doubtful_.empty(); }
    void access(const Access& access) override;

private:
    struct Memset {
        int value = 0;
        Operation operation;
    };

    /// By the array's address. A small number suits an array of bytes, so the first kernel to use it decides.
    std::map<std::uint64_t, Memset> doubtful_;
};

}  // namespace warplab::emulator
