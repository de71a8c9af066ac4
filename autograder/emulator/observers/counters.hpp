// Counts what a GPU would spend its time on, for each instruction. It is a model of the PTX, not of machine
// code.
#pragma once

#include <unordered_map>

#include "core/state.hpp"
#include "observers/traffic.hpp"
#include "report/tally.hpp"

namespace warplab::emulator {

/// What the runtime counts, in one measurement.
struct HostCounts {
    std::size_t launches = 0;
    std::size_t bytes_to_device = 0;
    std::size_t bytes_to_host = 0;
    /// Of those bytes, the ones in asynchronous copies of pinned memory that are unordered with some kernel.
    std::size_t bytes_free_to_overlap = 0;
    std::size_t library_instructions = 0;  ///< An estimate for what cuBLAS and CUB would have run.
};

class Counters final : public Observer {
public:
    explicit Counters(const Program& program);

    [[nodiscard]] bool wants_instructions() const override { return true; }
    [[nodiscard]] bool wants_accesses() const override { return true; }
    void instructions(const Warp& warp, std::span<const Instruction> run, Mask lanes) override;
    void access(const Access& access) override;
    void block_begins(const Block& block) override;
    void block_ends(const Block& block) override;
    void launch_ends(const Grid& grid) override;

    [[nodiscard]] Tally tally(const HostCounts& host) const;

private:
    struct InstructionCounts {
        // These three are kept at a run's last instruction, for the whole run.
        std::uint64_t run_cost = 0;
        std::uint64_t executions = 0;  ///< By a warp.
        std::uint64_t lanes = 0;

        std::array<std::uint64_t, 3> requests{};  ///< In global, shared and local memory.
        std::uint64_t global_sectors = 0;
        std::uint64_t needed_sectors = 0;
        std::uint64_t bank_conflicts = 0;
        std::uint64_t global_atomics = 0;
        std::uint64_t atomics_on_one_address = 0;
        std::unique_ptr<TrafficMemo> memo;
    };

    /// A warp mostly runs with the same lanes as before, so their cost is shared out only when those change.
    struct WarpCosts {
        std::array<std::uint64_t, warp_size> by_lane{};
        Mask lanes = 0;
        std::uint64_t pending = 0;

        void share_out();
    };

    const Program& program_;
    std::vector<InstructionCounts> counts_;  ///< By id.
    std::vector<WarpCosts> warps_;           ///< By slot.
    std::uint64_t longest_thread_ = 0;       ///< Of this launch.
    std::uint64_t longest_threads_ = 0;      ///< Of each launch, added up.
    std::unordered_map<std::uint64_t, std::uint64_t> atomics_by_address_;
};

}  // namespace warplab::emulator
