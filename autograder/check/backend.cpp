#include "check/backend.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "timing/cpu.hpp"

namespace warplab {

Backend gpu_backend() {
    constexpr std::size_t memory_per_job = std::size_t{6} << 30U;
    const Gpu gpu = require_gpu();
    return {"gpu",
            gpu.card.name,
            nvcc_toolchain(gpu.toolkit, gpu.card.architecture),
            gpu.toolkit.sanitizer,
            std::min(static_cast<std::size_t>(cpu_cores()) / 2, gpu.card.memory / memory_per_job),
            gpu.card.architecture};
}

Backend emulator_backend(int architecture) {
    const std::optional<Clang> clang = find_clang();
    if (!clang) {
        const Diagnosis diagnosis = diagnose_emulator();
        throw MachineError(diagnosis.detail + " " + diagnosis.cure);
    }
    return {"emulator",
            fmt::format("an sm_{} card modelled on the CPU, with clang {}", architecture, clang->version),
            emulator_toolchain(*clang, architecture), std::nullopt, static_cast<std::size_t>(cpu_cores())};
}

Backend choose_backend(const std::string& name) {
    if (name == "gpu") return gpu_backend();
    if (name == "emulator" || !has_card()) return emulator_backend();
    try {
        return gpu_backend();
    } catch (const MachineError& error) {
        fmt::print(stderr, "The card cannot be used. {}\n", error.what());
        return emulator_backend();
    }
}

Recipe recipe_for(const Exercise& exercise, const fs::path& source) {
    return {source, exercise.lesson_folder(), exercise.entry};
}

}  // namespace warplab
