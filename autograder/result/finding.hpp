// What was found wrong with a submission, and the verdict that follows from it.
#pragma once

#include <exception>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/terms/kind.hpp"

namespace warplab {

enum class Verdict {
    passed,
    compile_error,
    wrong_answer,
    runtime_error,
    timeout,
    too_slow,
    missing,
    unsupported,
    not_graded,
};

/// The name in JSON and in manifests: "wrong-answer".
std::string_view name_of(Verdict verdict);

/// A line of the student's code.
struct Site {
    std::filesystem::path file;
    int line = 0;
    std::string action;  ///< What happened there: "thread 37 writes". It may be empty.
    std::string code;    ///< The line's text.
};

struct Finding {
    FindingKind kind = FindingKind::crash;
    std::string title;  ///< "Race on shared memory"
    std::string input;  ///< The case's description, or empty.
    std::vector<Site> sites;
    std::string detail;
    std::string advice;
    std::string own_kind;  ///< A private lesson may name a kind that the kit lacks. It counts as a crash.

    /// The kind as files, pages and lessons spell it.
    [[nodiscard]] std::string kind_name() const;
    void set_kind(std::string_view name);
};

/// The verdict that a finding of this kind brings.
Verdict verdict_for(FindingKind kind);

/// The kind of a fault that a worker reports. Student code can forge those, so none may earn points.
FindingKind reported_kind(std::string_view name);

struct CaseEvidence;

/// Thrown by any stage of a check to end it. The first finding decides the verdict.
struct Rejection : std::exception {
    explicit Rejection(Finding first, std::vector<Finding> more = {}) : findings(std::move(more)) {
        findings.insert(findings.begin(), std::move(first));
    }

    [[nodiscard]] const char* what() const noexcept override { return findings.front().title.c_str(); }

    std::vector<Finding> findings;
    std::shared_ptr<const CaseEvidence> evidence;  ///< If a case failed.
};

}  // namespace warplab
