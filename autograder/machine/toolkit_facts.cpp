#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <iomanip>
#include <sstream>

#include "machine/facts.hpp"
#include "system/files.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

// The headers are those on which a mismatched nvcc and g++ are known to disagree.
constexpr std::string_view trial_program = R"(#include <cmath>
#include <functional>
__global__ void kernel(float* x) { x[threadIdx.x] = sinf(x[threadIdx.x]); }
int main() {
    float* x = nullptr;
    if (cudaMalloc(&x, sizeof *x) == cudaSuccess) kernel<<<1, 1>>>(x);
    cudaDeviceSynchronize();
}
)";

std::optional<fs::path> program_at(const fs::path& path) {
    if (access(path.c_str(), X_OK) != 0 || fs::is_directory(path)) return std::nullopt;
    return fs::absolute(path);
}

std::optional<fs::path> find_nvcc(const fs::path& usual_home) {
    std::optional<fs::path> nvcc = find_program("nvcc");
    const char* home = std::getenv("CUDA_HOME");
    if (!nvcc && home != nullptr && *home != '\0') nvcc = program_at(fs::path(home) / "bin/nvcc");
    if (!nvcc) nvcc = program_at(usual_home / "bin/nvcc");
    if (!nvcc) return std::nullopt;
    // Called through a link, nvcc does not find its headers. A link to a wrapper, such as ccache, must stay.
    const fs::path target = fs::canonical(*nvcc);
    return target.filename() == "nvcc" ? target : *nvcc;
}

/// What nvcc prints, or why it cannot be started.
std::string ask(const fs::path& nvcc, const std::string& option) {
    try {
        return run_command({.arguments = {nvcc.string(), option}}).output;
    } catch (const MachineError& error) {
        return error.what();
    }
}

int read_version(const std::string& output) {
    const std::size_t start = std::min(output.find("release "), output.size());
    int major = 0;
    int minor = 0;
    if (std::sscanf(output.c_str() + start, "release %3d.%2d", &major, &minor) != 2) return 0;
    return 1000 * major + 10 * minor;
}

std::vector<int> list_architectures(const Toolkit& toolkit) {
    if (toolkit.version == 11000) return {75, 80};  // CUDA 11.0 cannot be asked.
    std::vector<int> architectures;
    for (const std::string& line : split(ask(toolkit.nvcc, "--list-gpu-arch"), '\n')) {
        if (int number = 0; std::sscanf(line.c_str(), "compute_%4d", &number) == 1) {
            architectures.push_back(number);
        }
    }
    std::sort(architectures.begin(), architectures.end());
    return architectures;
}

Outcome build_trial(const Toolkit& toolkit, const fs::path& folder, const std::optional<Card>& card) {
    write_file(folder / "trial.cu", trial_program);
    Command nvcc{.arguments = {toolkit.nvcc.string(), "-std=c++17", "trial.cu", "-o", "trial"},
                 .folder = folder};
    if (card) nvcc.arguments.push_back("-arch=sm_" + std::to_string(card->architecture));
    return run_command(nvcc, Seconds(120));
}

}  // namespace

std::optional<ToolkitFacts> probe_toolkit(const fs::path& usual_home) {
    const std::optional<fs::path> nvcc = find_nvcc(usual_home);
    if (!nvcc) return std::nullopt;
    // The sanitizer beside nvcc comes first, because it belongs to the same release.
    std::optional<fs::path> sanitizer = program_at(nvcc->parent_path() / "compute-sanitizer");
    if (!sanitizer) sanitizer = find_program("compute-sanitizer");

    const std::string output = ask(*nvcc, "--version");
    const Toolkit toolkit{*nvcc, read_version(output), sanitizer};
    return ToolkitFacts{toolkit, output, list_architectures(toolkit)};
}

std::vector<fs::path> host_compilers() {
    std::vector<std::string> names{"gcc", "g++", "as", "ld"};
    if (const char* chosen = std::getenv("NVCC_CCBIN")) names.emplace_back(chosen);
    for (const char* variable : {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"}) {
        const char* flags = std::getenv(variable);
        std::istringstream words(replace_all(flags != nullptr ? flags : "", "=", " "));
        for (std::string word; words >> word;) {
            if ((word == "-ccbin" || word == "--compiler-bindir") && words >> std::quoted(word))
                names.push_back(word);
        }
    }
    std::vector<fs::path> programs;
    for (const std::string& name : names) {
        const auto program = fs::is_directory(name) ? program_at(fs::path(name) / "gcc") : find_program(name);
        if (program) programs.push_back(*program);
    }
    return programs;
}

Outcome try_compiler(const Toolkit& toolkit) {
    const ScratchFolder scratch;
    return build_trial(toolkit, scratch.path(), std::nullopt);
}

std::optional<Outcome> try_sanitizer(const Toolkit& toolkit, const Card& card) {
    const ScratchFolder scratch;
    if (!toolkit.sanitizer || !build_trial(toolkit, scratch.path(), card).succeeded()) return std::nullopt;
    try {
        return run_command({.arguments = {toolkit.sanitizer->string(), "--tool", "memcheck",
                                          "--report-api-errors", "no", (scratch.path() / "trial").string()},
                            .folder = scratch.path()});
    } catch (const MachineError& error) {
        return Outcome{.code = 1, .output = error.what()};
    }
}

}  // namespace warplab
