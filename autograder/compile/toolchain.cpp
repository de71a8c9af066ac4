#include "compile/toolchain.hpp"

#include <fmt/format.h>

#include "compile/build.hpp"
#include "compile/stand_ins.hpp"
#include "machine/facts.hpp"
#include "system/cache.hpp"

namespace warplab {
namespace {

/// nvcc also takes a host compiler and options from its surroundings.
std::string identity_of(const Toolkit& toolkit) {
    std::string identity = fmt::format("{} {}", toolkit.version, stamp_of(toolkit.nvcc));
    for (const fs::path& compiler : host_compilers()) identity += stamp_of(compiler);
    for (const char* name : {"NVCC_CCBIN", "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"}) {
        if (const char* value = std::getenv(name)) identity += fmt::format("{}={}\n", name, value);
    }
    return identity;
}

/// Kernels are optimised side by side. The number of parts is fixed, so that all machines get the same code.
Words nvcc_arguments(const Toolkit& toolkit) {
    constexpr int first_that_splits = 12040;
    Words arguments{"--keep", "-c"};
    if (toolkit.version >= first_that_splits) arguments.emplace_back("--split-compile=8");
    return arguments;
}

}  // namespace

Toolchain nvcc_toolchain(const Toolkit& toolkit, int architecture) {
    const std::string nvcc = toolkit.nvcc.string();
    // Hopper's tensor instructions need the target 90a, whose code runs on no other card.
    const bool is_hopper = architecture == 90 && toolkit.version >= 12000;
    const std::string target =
        fmt::format("-gencode=arch=compute_{0}{1},code=sm_{0}{1}", architecture, is_hopper ? "a" : "");
    const std::string libraries = fmt::format(
        "-rpath={0}/lib64:{0}/lib", fs::canonical(toolkit.nvcc).parent_path().parent_path().string());
    return {
        .identity = identity_of(toolkit),
        // Without tail calls, the student's line is still on the stack when its last CUDA call fails.
        .compile_submission = {{{nvcc, "-std=c++17", "-O3", target, "-lineinfo", "--extended-lambda",
                                 "--expt-relaxed-constexpr", "-Xcompiler", "-g1,-fno-optimize-sibling-calls"},
                                nvcc_arguments(toolkit),
                                host_object}},
        .compile_support = {nvcc, "-std=c++17", "-O1", target, "-Xcompiler", "-ffunction-sections"},
        // With at most 64 registers, a block of any size can still start.
        .assemble = {nvcc, "-fatbin", target, "-Xptxas", "-O1", "-maxrregcount=64"},
        .link = {nvcc, target, "--no-device-link", "-Xcompiler", "-no-pie"},
        .cublas = {"-lcublas", "-Xlinker", libraries},
        .cublas_lt = {"-lcublasLt"},
        .cufft = {"-lcufft", "-Xlinker", libraries},
        .curand = {"-lcurand", "-Xlinker", libraries},
        .fast_math = "--use_fast_math",
    };
}

Toolchain emulator_toolchain(const Clang& clang, int architecture) {
    constexpr int newest = 80;  // Later cards add nothing that the emulator has.
    const std::string compiler = clang.program.string();
    const std::string include = fmt::format("{}emulator/include", own_folder);
    const fs::path emulator = kit_root() / "autograder" / "emulator";
    // In a conda environment the emulator's own libraries lie here, where the linker does not look.
    const fs::path beside_clang = clang.program.parent_path().parent_path() / "lib";
    const std::string target =
        fmt::format("--cuda-gpu-arch=sm_{}", architecture < newest ? usual_card.architecture : newest);
    const auto half = [&](const std::string& side, const Words& more) {
        const std::string flags = "@emulator/flags";
        Words words{compiler, flags + "/common.rsp", flags + "/" + side + ".rsp", target};
        words.insert(words.end(), more.begin(), more.end());
        return words;
    };
    return {
        .identity =
            fmt::format("{} {} {} {}", clang.version, stamp_of(clang.program),
                        folder_fingerprint(emulator / "include"), folder_fingerprint(emulator / "flags")),
        // Without a device binary clang registers no kernels. The emulator reads the PTX file instead of it.
        .compile_submission = {{half("device", {"-O2"}), {}, "submission.ptx"},
                               {half("host", {}),
                                {"-Xclang", "-fcuda-include-gpubinary", "-Xclang", compiled_name},
                                host_object},
                               {half("device", {"-O0", "-g", "-w"}), {}, "unoptimised.ptx"}},
        .compile_support = {compiler, "-std=c++17", "-ffunction-sections", "-DWARPLAB_EMULATED",
                            "-I" + include},
        // -isystem would come after CPATH, and after the folders that a conda environment gives clang.
        .headers = {fmt::format("-I{}", stand_in_folder), "-I" + include},
        .link = {compiler, "-no-pie"},
        .libraries = {"runtime/" + emulator_library().filename().string(), "-pthread", "-Xlinker",
                      "--allow-shlib-undefined", "-Xlinker",
                      "-rpath=$ORIGIN/runtime:" + beside_clang.string()},
        .fast_math = "-DWARPLAB_FAST_MATH",
        .emulated = true,
        .open_libraries = find_open_libraries(),
    };
}

}  // namespace warplab
