// A stage of a check that may run before its turn, beside others, without changing the verdict.
#pragma once

#include <functional>
#include <future>

#include "result/finding.hpp"
#include "system/errors.hpp"

namespace warplab {

template <class Value>
class Early {
public:
    explicit Early(std::function<Value()> stage) : stage_(std::move(stage)) {}

    /// Runs the stage on this thread, with which its workers end. Any failure is kept for its turn.
    void run() {
        outcome_ = std::async(std::launch::deferred, stage_);
        outcome_.wait();
    }

    /// The stage's turn. It runs now unless it has, or if sharing the machine may be why it failed.
    Value take() {
        try {
            if (outcome_.valid()) return outcome_.get();
        } catch (const Rejection& rejection) {
            const FindingKind kind = rejection.findings.front().kind;
            if (kind != FindingKind::timeout && kind != FindingKind::machine) throw;
        } catch (const MachineError&) {
            return stage_();
        }
        return stage_();
    }

private:
    std::function<Value()> stage_;
    std::future<Value> outcome_;
};

}  // namespace warplab
