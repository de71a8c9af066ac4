// Gathers a warp's instructions into steps: one for each visit of some lanes to a line of the source.
#pragma once

#include "core/state.hpp"
#include "report/entry.hpp"

namespace warplab::emulator {

/// The files that the programmer's own lines are in.
struct SourceLines {
    explicit SourceLines(const Program& program);

    std::vector<std::string> files;
    /// For each instruction, an index into `files`, or -1 if it has no line of its own there.
    std::vector<int> file_of;
};

class WarpSteps {
public:
    /// Both take `done`, the count of the launch's accesses so far.
    void finish_run(const SourceLines& lines, const Warp& warp, std::span<const Instruction> run, Mask lanes,
                    std::size_t done);
    /// For an instruction in the middle of a run, of which the warp's observers have yet to hear.
    void reach(const SourceLines& lines, const Step& step, std::size_t done);

    void add_access(std::size_t index);

    /// Whether the current step is left out. `keep` takes it after all.
    [[nodiscard]] bool is_skipping() const { return !skipped_step_.is_null(); }
    void keep();

    /// A step that waits at a barrier ends when the block has passed it.
    void pass_barrier(std::size_t done);

    Json steps = Json::array();
    bool thins = false;  ///< Leave out all but a line's first visits between two barriers.
    bool is_thinned = false;

private:
    void visit(const SourceLines& lines, const Warp& warp, const Instruction& instruction, Mask lanes,
               std::size_t done);

    const Instruction* reached_ = nullptr;       ///< In the run that is under way.
    const Instruction* latest_ = nullptr;        ///< Of the current step.
    std::map<std::pair<int, int>, int> visits_;  ///< By file and line, since the last barrier.
    Json skipped_step_;
    std::size_t skipped_ = 0;  ///< Since the last step that was kept.
    Mask active_ = 0;
    Mask ended_ = 0;
    bool has_accesses_ = false;
    bool is_at_barrier_ = false;
};

}  // namespace warplab::emulator
