#include "check/examiner.hpp"

#include <algorithm>

namespace warplab {
namespace {

bool same_outputs(const Call& a, const Call& b) {
    return std::equal(a.buffers.begin(), a.buffers.end(), b.buffers.begin(), b.buffers.end(),
                      [](const Buffer& x, const Buffer& y) { return x.returned == y.returned; });
}

/// A few labels can equal the previous call's by chance.
bool is_telling(const Call& call) {
    return std::any_of(call.buffers.begin(), call.buffers.end(), [](const Buffer& buffer) {
        return buffer.returned &&
               std::visit([](const auto& values) { return values.size() >= 16; }, *buffer.returned);
    });
}

std::optional<Recorder> recorder_for(const Program& program,
                                     const std::optional<EmulatorSettings>& emulation) {
    if (!emulation) return std::nullopt;
    return std::optional<Recorder>(std::in_place, program, *emulation);
}

WorkerOptions options_for(Limits limits, const std::optional<Recorder>& recorder) {
    if (!recorder) return {limits};
    limits.time = std::max(limits.time, limits.emulated_time);
    return {limits, {}, recorder->environment(), false, {recorder->file()}};
}

/// For a wrong answer. What the emulator could not be sure of may now explain it.
[[noreturn]] void reject_with_causes(Finding finding, const EmulatorRecord& record) {
    std::vector<Finding> causes;
    if (!record.suspicions.empty()) causes.push_back(record.suspicions.back());
    if (!causes.empty() && finding.kind == FindingKind::not_a_number) {
        finding.advice.clear();  // Garbage is NaN, so no arithmetic is to blame.
        throw Rejection(causes.front(), {finding});
    }
    std::ranges::copy_if(record.warnings, std::back_inserter(causes),
                         [](const Finding& warning) { return warning.kind != FindingKind::launch; });
    for (Finding& cause : causes) cause.title = "A possible cause. " + cause.title;
    throw Rejection(finding, causes);
}

}  // namespace

Examiner::Examiner(const Program& program, const Limits& limits, Judge judge, Random sampling,
                   const std::optional<EmulatorSettings>& emulation)
    : recorder_(recorder_for(program, emulation)),
      worker_(program, options_for(limits, recorder_)),
      judge_(std::move(judge)),
      sampling_(sampling) {}

const EmulatorRecord& Examiner::record() {
    static const EmulatorRecord nothing;
    return recorder_ ? recorder_->read() : nothing;
}

void Examiner::reject_recorded_errors(const Call& call) {
    if (record().errors.empty()) return;
    Finding finding = record().errors.front();
    finding.input = call.description;
    worker_.add_printed_lines(finding);
    throw Rejection(finding);
}

void Examiner::note_printed(const Call& call, std::size_t from) {
    if (worker_.output().size() == from) return;
    printed_ += "With " + call.description + ":\n" +
                with_real_names(worker_.program(), worker_.output().substr(from));
    if (!printed_.ends_with('\n')) printed_ += '\n';
}

CallReport Examiner::examine(Call call, const CallOptions& options) {
    const std::size_t printed_before = worker_.output().size();
    std::optional<CallReport> report;
    try {
        try {
            report = worker_.run(call, options);
        } catch (const Rejection&) {
            reject_recorded_errors(
                call);  // The emulator ends the worker at a fault, and its record says why.
            throw;
        }
        judge(call, *report);
    } catch (Rejection& rejection) {
        note_printed(call, printed_before);
        rejection.evidence =
            std::make_shared<CaseEvidence>(CaseEvidence{std::move(call), report.has_value(), printed_});
        throw;
    }
    note_printed(call, printed_before);
    previous_ = std::move(call);
    return *report;
}

void Examiner::judge(const Call& call, CallReport& report) {
    reject_recorded_errors(call);
    if (report.damage) {
        report.damage->input = call.description;
        throw Rejection(*report.damage);
    }
    if (const auto mistake = judge_outputs(judge_, call, sampling_)) {
        Finding finding{.title = "Wrong answer",
                        .input = call.description,
                        .detail = mistake->message,
                        .advice = mistake->advice};
        finding.set_kind(mistake->kind);
        worker_.add_printed_lines(finding);
        if (previous_ && is_telling(call) && same_outputs(*previous_, call)) {
            finding.kind = FindingKind::stale_answer;
            finding.own_kind.clear();
            finding.title = "The previous call's answer came back";
            finding.advice =
                "Each call brings new values, even with the same sizes and pointers. A workspace may "
                "be kept between calls, but not a result.";
        }
        reject_with_causes(finding, record());
    }
}

}  // namespace warplab
