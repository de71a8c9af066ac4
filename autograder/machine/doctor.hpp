// Says what keeps this machine from running CUDA, and how to cure it.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace warplab {

/// The state of one part of the machine. One that is ok and yet has a cure is a note.
struct Diagnosis {
    std::string subject;
    bool ok = false;
    std::string detail;
    std::string cure;
};

/// Examines the driver, the card, the toolkit, nvcc's host compiler and the sanitizer, with a tiny program.
std::vector<Diagnosis> diagnose_gpu();

/// A table for the terminal, with each cure under its cause.
std::string format_diagnoses(const std::vector<Diagnosis>& diagnoses);

/// The fault of the machine that nvcc's output shows, if it is a known one. Give it the output for the kit's
/// own files only: a student's file can make nvcc print anything.
std::optional<Diagnosis> explain_compiler_failure(const std::string& nvcc_output);

/// A note with its cure, if compute-sanitizer's log reports a failure of the tool itself.
std::optional<Diagnosis> explain_sanitizer_failure(const std::string& log);

}  // namespace warplab
