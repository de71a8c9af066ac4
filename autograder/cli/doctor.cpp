// warplab doctor
#include "machine/doctor.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "check/rehearsal.hpp"
#include "check/secrets.hpp"
#include "cli/commands.hpp"
#include "cli/modules.hpp"
#include "machine/clang.hpp"
#include "machine/gpu.hpp"

namespace warplab {

namespace {

/// Only instructors need it, so its absence is a note.
Diagnosis diagnose_isolation(const CourseFile& settings, Backend backend) {
    const std::vector<Exercise> first{settings.chosen.front().exercises.front()};
    load_lessons(first);
    auto& sandbox = backend.toolchain.sandbox;
    try {
        sandbox = open_sandbox(sandbox_settings(settings, backend));
        rehearse(first, backend, 1);
        return {"isolation", true,
                "`grade` will use " + sandbox->name() + ", which hides the solutions and the network."};
    } catch (const MachineError& error) {
        return {"isolation", sandbox == nullptr, "Only `grade` needs this.", error.what()};
    }
}

}  // namespace

int doctor_command(const CourseFile& settings) {
    std::vector<Diagnosis> diagnoses = diagnose_gpu();
    const bool gpu =
        std::all_of(diagnoses.begin(), diagnoses.end(), [](const Diagnosis& each) { return each.ok; });
    const bool emulator = diagnoses.emplace_back(diagnose_emulator()).ok;
    const bool by_choice = emulator && !has_card();  // The course supports that, so nothing is a problem.
    for (Diagnosis& diagnosis : diagnoses) diagnosis.ok = diagnosis.ok || by_choice;
    diagnoses.back().ok = emulator || gpu;  // With a GPU, only `profile` needs it.
    if (gpu || emulator)
        diagnoses.push_back(diagnose_isolation(settings, gpu ? gpu_backend() : emulator_backend()));
    const char* summary = gpu        ? "Kernels will run on the GPU."
                          : emulator ? "Kernels will run on the emulator, which checks everything but time."
                                     : "Kernels cannot run here yet.";
    fmt::print("{}\n{}\n", format_diagnoses(diagnoses), summary);
    return gpu || by_choice ? 0 : 2;
}

}  // namespace warplab
