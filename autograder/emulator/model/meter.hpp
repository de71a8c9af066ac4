// Gathers what each launch asks of the card.
#pragma once

#include <bitset>

#include "model/caches.hpp"
#include "model/chains.hpp"
#include "observers/traffic.hpp"

namespace warplab::emulator {

class Meter final : public Observer {
public:
    Meter(const Program& program, const ModelledCard& card)
        : caches(card.rates),
          card_(card),
          chains_(program, card.rates),
          memos_(program.instructions.size()) {}

    /// For the next launch: the registers that a thread gets, and the further ones that it would need.
    void expect(unsigned registers, unsigned spilled) { registers_ = registers, spilled_ = spilled; }

    [[nodiscard]] bool wants_instructions() const override { return true; }
    [[nodiscard]] bool wants_accesses() const override { return true; }
    void launch_begins(const Grid& grid) override;
    void block_begins(const Block& block) override;
    void instructions(const Warp& warp, std::span<const Instruction> run, Mask lanes) override;
    void access(const Access& access) override;
    void barrier(const Block& block) override;
    void block_ends(const Block& block) override;
    void launch_ends(const Grid& grid) override;

    /// Of the last launch, scaled up to all of its blocks.
    [[nodiscard]] const LaunchLoad& load() const { return load_; }
    void assume(const LaunchLoad& load) { load_ = load; }

    Caches caches;

private:
    struct WarpState {
        WarpClock clock;
        Busy busy{};
        double operations = 0;
        std::uint32_t conflicted = 0;  ///< Where its last load with a bank conflict ended.
        double issuing = 0;            ///< The cycles of this run's accesses.
        std::uint64_t poll = 0;        ///< The last access, if it may have been a look at a flag,
        unsigned repeats = 0;          ///< and how often in a row.

        /// How long a warp spins here depends on the emulator's schedule, and not on the card.
        [[nodiscard]] bool spins() const { return repeats > 2; }
    };

    /// Each adds the access's cycles to the warp, and returns its latency.
    Span use_shared(const Access& access, WarpState& warp);
    Span use_local(const Access& access, WarpState& warp);
    Span use_global(const Access& access, const Access::Part& part, WarpState& warp);

    const ModelledCard& card_;
    Chains chains_;
    std::vector<std::unique_ptr<TrafficMemo>> memos_;  ///< By instruction.
    std::vector<WarpState> warps_;                     ///< By slot.
    std::bitset<4096> local_lines_;
    unsigned registers_ = 0;
    unsigned spilled_ = 0;
    LaunchLoad load_;
};

}  // namespace warplab::emulator
