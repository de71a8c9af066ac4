// How long a warp would take alone: each instruction waits for those whose results it needs.
#pragma once

#include "core/state.hpp"
#include "model/load.hpp"

namespace warplab::emulator {

/// One warp's progress.
struct WarpClock {
    Span now;
    std::vector<Span> ready;  ///< When each register has its value. Entry 0 stands for the constants.
};

/// Within a straight run of code the compiler starts each load as early as it can, but not before a store
/// that might reach the same memory. The warp leaves the run once all of it has been issued.
class Chains {
public:
    Chains(const Program& program, const Rates& rates);

    /// What a straight run always costs. It is kept under the run's last instruction.
    struct Run {
        Busy busy{};
        float slots = 0;
        float operations = 0;
    };

    [[nodiscard]] const Run& run_until(const Instruction& last) const { return runs_[last.id]; }

    /// Whether NVIDIA's assembler could fetch this load's value together with an earlier one's.
    [[nodiscard]] bool can_merge(const Instruction& load) const { return links_[load.id].follows; }

    /// For an access that has just run.
    void set_latency(const Instruction& instruction, Span latency) {
        links_[instruction.id].latency = latency;
    }

    /// `least` is what the run's accesses take to be issued.
    void advance(WarpClock& clock, std::span<const Instruction> run, double least) const;

private:
    struct Link {
        std::array<std::uint32_t, 4> sources{};
        std::array<std::uint32_t, 4> destinations{};  ///< The unused ones are `spare_`.
        Span latency;
        bool follows = false;
    };

    const Rates& rates_;
    std::vector<Link> links_;  ///< By id.
    std::vector<Run> runs_;
    std::uint32_t spare_ = 1;
};

}  // namespace warplab::emulator
