// Records what the threads of some blocks do, for `warplab trace`. It chooses the blocks, and keeps the whole
// small enough for a page. Each launch, operation and fault becomes a line of the report, under the key
// "trace".
#pragma once

#include "model/stopwatch.hpp"
#include "terms/focus.hpp"
#include "trace/arrays.hpp"
#include "trace/steps.hpp"

namespace warplab::emulator {

class Tracer final : public Observer {
public:
    Tracer(const Program& program, const Timeline& timeline, const TraceFocus& focus)
        : timeline_(timeline), focus_(focus), lines_(program) {}

    [[nodiscard]] bool wants_instructions() const override { return !chosen_.empty(); }
    [[nodiscard]] bool wants_accesses() const override { return !chosen_.empty() || focus_.watched != 0; }
    [[nodiscard]] bool wants_old_values() const override { return !chosen_.empty(); }

    /// It comes before the core asks what this observer wants.
    void choose_blocks(const Grid& grid);

    void instructions(const Warp& warp, std::span<const Instruction> run, Mask lanes) override;
    void write_begins(const Access& access) override;
    void access(const Access& access) override;
    void access_fails(const Step& step, const Region* region, std::size_t size) override;
    void barrier(const Block& block) override;
    void block_begins(const Block& block) override;

    /// For the launch that has just ended. A fault that ends the program does this too.
    void report_launch();
    void report_period(const Period& period);
    void report_fault(const Fault& fault, bool is_the_end);

private:
    struct Chosen {
        std::size_t allowance = 0;  ///< The weight that it may add once `moment` has passed.
        std::uint64_t moment = 0;
        std::size_t weight = 0;
        bool is_late = false;  ///< Its first steps are missing.
        bool is_cut = false;   ///< Its last steps are missing.
        std::vector<WarpSteps> warps;
    };

    /// Null unless this warp is being recorded now.
    WarpSteps* steps_of(const Warp& warp);
    void charge(const Warp& warp, std::size_t weight);
    /// Whether it touches the watched address.
    bool watch(const Access& access, const Access::Part& part);

    const Timeline& timeline_;
    const TraceFocus& focus_;
    SourceLines lines_;
    std::int64_t launches_ = 0;
    std::size_t periods_ = 0;
    std::size_t weight_ = 0;

    // Of the launch that is running.
    const Grid* grid_ = nullptr;
    std::map<std::size_t, Chosen> chosen_;
    TracedArrays memory_;
    std::size_t others_weight_ = 0;  ///< Of the writes by blocks that are left out.
    std::set<std::size_t> touchers_;
};

}  // namespace warplab::emulator
