#include "compile/toolchain.hpp"

#include <fmt/format.h>

#include "compile/build.hpp"
#include "emulator/terms/card.hpp"

namespace warplab {

Toolchain nvcc_toolchain(const Toolkit& toolkit, int architecture) {
    const std::string nvcc = toolkit.nvcc.string();
    const std::string target = fmt::format("-arch=sm_{}", architecture);
    const fs::path libraries = fs::canonical(toolkit.nvcc).parent_path().parent_path();
    return {
        .identity = fmt::format("{} {} {}", nvcc, toolkit.version, target),
        // Without tail calls, the student's line is still on the stack when its last CUDA call fails.
        .compile_submission = {{nvcc, "-std=c++17", "-O3", target, "-lineinfo", "--extended-lambda",
                                "--expt-relaxed-constexpr", "-Xcompiler", "-g,-fno-optimize-sibling-calls",
                                "--keep", "-c", compiled_name}},
        .compile_support = {nvcc, "-std=c++17", "-O1", target, "-Xcompiler", "-ffunction-sections"},
        .link = {nvcc, target, "--no-device-link", "-Xcompiler", "-no-pie"},
        .cublas = {"-lcublas", "-Xlinker", fmt::format("-rpath={0}/lib64:{0}/lib", libraries.string())},
        .fast_math = "--use_fast_math",
    };
}

Toolchain emulator_toolchain(const Clang& clang) {
    const std::string compiler = clang.program.string();
    const std::string include = "emulator/include";
    // In a conda environment the emulator's own libraries lie here, where the linker does not look.
    const fs::path beside_clang = clang.program.parent_path().parent_path() / "lib";
    const std::string target = fmt::format("--cuda-gpu-arch=sm_{}", usual_card.architecture);
    const auto half = [&](const std::string& side, const Words& more) {
        const std::string flags = "@emulator/flags";
        Words words{compiler, flags + "/common.rsp", flags + "/" + side + ".rsp", target, "-isystem",
                    include,  compiled_name};
        words.insert(words.end(), more.begin(), more.end());
        return words;
    };
    return {
        .identity = fmt::format("{} {} {}", compiler, clang.version,
                                folder_fingerprint(kit_root() / "autograder" / include)),
        // Without a device binary clang registers no kernels. The emulator reads the PTX file instead of it.
        .compile_submission = {half("device", {"-O2", "-o", "submission.ptx"}),
                               half("host", {"-Xclang", "-fcuda-include-gpubinary", "-Xclang", compiled_name,
                                             "-o", "submission.o"}),
                               half("device", {"-O0", "-w", "-o", "unoptimised.ptx"})},
        .compile_support = {compiler, "-std=c++17", "-ffunction-sections", "-DWARPLAB_EMULATED", "-isystem",
                            include},
        .link = {compiler, "-no-pie"},
        .libraries = {"runtime/" + emulator_library().filename().string(), "-pthread", "-Xlinker",
                      "--allow-shlib-undefined", "-Xlinker",
                      "-rpath=$ORIGIN/runtime:" + beside_clang.string()},
        .fast_math = "-DWARPLAB_FAST_MATH",
        .emulated = true,
    };
}

}  // namespace warplab
