// Puts cases to a worker and judges what comes back.
#pragma once

#include <optional>

#include "check/evidence.hpp"
#include "emulation/record.hpp"
#include "lesson/problem.hpp"
#include "worker/worker.hpp"

namespace warplab {

class Examiner {
public:
    /// `emulation` is given if the program was built for the emulator.
    Examiner(const Program& program, const Limits& limits, Judge judge, Random sampling,
             const std::optional<EmulatorSettings>& emulation = {});

    /// Throws a Rejection, with evidence, unless the answer is right and nothing else was touched.
    CallReport examine(Call call, const CallOptions& options = {});

    /// The last call that passed, with all that has been printed.
    [[nodiscard]] CaseEvidence latest() const { return {previous_.value(), true, printed_}; }
    [[nodiscard]] const std::string& printed() const { return printed_; }

    Worker& worker() { return worker_; }

    /// What the emulator has reported so far. It is empty on a GPU.
    const EmulatorRecord& record();

private:
    void reject_recorded_errors(const Call& call);
    void note_printed(const Call& call, std::size_t from);
    void judge(const Call& call, CallReport& report);

    std::optional<Recorder> recorder_;
    Worker worker_;
    Judge judge_;
    Random sampling_;
    std::optional<Call> previous_;
    std::string printed_;
};

}  // namespace warplab
