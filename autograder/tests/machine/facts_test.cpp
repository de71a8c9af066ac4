#include "machine/facts.hpp"

#include "catch.hpp"
#include "machine/clang.hpp"
#include "machine/doctor.hpp"
#include "machine/judgement.hpp"
#include "scoped_variable.hpp"
#include "system/files.hpp"

using namespace warplab;

namespace {

constexpr std::string_view fake_driver = R"(
#include <stdlib.h>
#include <string.h>
extern "C" {
int cuInit(unsigned) { return getenv("FAKE_STATUS") ? atoi(getenv("FAKE_STATUS")) : 0; }
int cuDriverGetVersion(int* version) { *version = 12040; return 0; }
int cuDeviceGet(int* device, int ordinal) { *device = 7 + ordinal; return 0; }
int cuDeviceGetName(char* name, int size, int device) { strncpy(name, "Fake 4090", size); return device - 7; }
int cuDeviceGetAttribute(int* value, int which, int) { *value = which == 75 ? 8 : which == 76 ? 9 : 0; return 0; }
int cuDeviceTotalMem_v2(size_t* bytes, int) { *bytes = size_t{24} << 30; return 0; }
}
)";

fs::path build_library(const fs::path& path, std::string_view source) {
    const std::string source_file = path.string() + ".cpp";
    write_file(source_file, source);
    const Outcome outcome =
        run_command({{"c++", "-shared", "-fPIC", "-Wl,-soname," + path.filename().string(), source_file, "-o",
                      path.string()}});
    INFO(outcome.output);
    REQUIRE(outcome.succeeded());
    return path;
}

/// Once it is loaded, the fake answers to the name libcuda.so.1, even on a machine with a real driver.
const std::string& load_fake_driver() {
    static const ScratchFolder scratch;
    static const std::string library =
        probe_driver(build_library(scratch.path() / "libcuda.so.1", fake_driver)).library;
    return library;
}

fs::path write_script(const fs::path& path, const std::string& body) {
    fs::create_directories(path.parent_path());
    write_file(path, "#!/bin/sh\n" + body + "\n");
    fs::permissions(path, fs::perms::owner_all);
    return fs::canonical(path);
}

fs::path write_nvcc(const fs::path& home, const std::string& release, const std::string& compiling = "true") {
    return write_script(home / "bin/nvcc",
                        "case $1 in\n--version) echo 'Cuda compilation tools, release " + release +
                            ", V1';;\n" + "--list-gpu-arch) printf 'compute_%s\\n' 75 89 110 103;;\n*) " +
                            compiling + ";;\nesac");
}

}  // namespace

TEST_CASE("the driver's first card is read") {
    const std::string& library = load_fake_driver();
    const DriverFacts facts = probe_driver();
    CHECK(facts.library == library);
    CHECK(facts.version == 12040);
    REQUIRE(facts.card);
    CHECK(facts.card->name == "Fake 4090");
    CHECK(facts.card->architecture == 89);
    CHECK(facts.card->memory == std::size_t{24} << 30U);
    CHECK(has_card());
}

TEST_CASE("a driver that does not start shows no card") {
    load_fake_driver();
    const ScopedVariable status("FAKE_STATUS", "100");
    const ScopedVariable visible("CUDA_VISIBLE_DEVICES", "3");
    CHECK(probe_driver().status == DriverStatus::no_device);
    CHECK_FALSE(has_card());
    CHECK_THROWS_WITH(require_gpu(), mentions("CUDA_VISIBLE_DEVICES=\"3\"") && mentions("unset"));
}

TEST_CASE("a missing or empty library is not a driver") {
    const ScratchFolder scratch;
    CHECK_THAT(probe_driver(scratch.path() / "absent.so").load_error, mentions("absent.so"));
    CHECK(probe_driver(build_library(scratch.path() / "empty.so", "")).status == DriverStatus::stub_library);
}

TEST_CASE("nvcc is sought on the PATH, then under CUDA_HOME, then in its usual place") {
    const ScratchFolder scratch;
    const fs::path usual = scratch.path() / "usual";
    const ScopedVariable path("PATH", scratch.path() / "on path/bin");
    const ScopedVariable home("CUDA_HOME", scratch.path() / "home");
    CHECK_FALSE(probe_toolkit(usual));
    write_nvcc(usual, "11.0");
    CHECK(probe_toolkit(usual).value().architectures == std::vector{75, 80});
    write_nvcc(scratch.path() / "home", "12.10");
    CHECK(probe_toolkit(usual).value().toolkit.version == 12100);
    const fs::path nvcc = write_nvcc(scratch.path() / "on path", "13.1");

    const ToolkitFacts facts = probe_toolkit(usual).value();
    CHECK(facts.toolkit.nvcc == nvcc);
    CHECK(facts.toolkit.version == 13010);
    CHECK(facts.architectures == std::vector{75, 89, 103, 110});
    CHECK_FALSE(facts.toolkit.sanitizer);
}

TEST_CASE("a link to nvcc leads to its own toolkit") {
    const ScratchFolder scratch;
    const fs::path nvcc = write_nvcc(scratch.path() / "cuda", "12.4");
    const fs::path sanitizer = write_script(nvcc.parent_path() / "compute-sanitizer", "");
    write_script(scratch.path() / "compute-sanitizer", "");
    fs::create_symlink(nvcc, scratch.path() / "nvcc");
    const ScopedVariable path("PATH", scratch.path());
    const Toolkit toolkit = find_toolkit().value();
    CHECK(toolkit.nvcc == nvcc);
    CHECK(toolkit.sanitizer.value() == sanitizer);
}

TEST_CASE("an nvcc that cannot start is reported, not thrown") {
    const ScratchFolder scratch;
    const fs::path nvcc = write_nvcc(scratch.path(), "12.4");
    write_file(nvcc, "#!/no/such/shell\n");
    fs::permissions(nvcc, fs::perms::owner_all);
    const ScopedVariable path("PATH", nvcc.parent_path());
    CHECK_THAT(probe_toolkit().value().version_output, mentions("cannot start"));
    CHECK_FALSE(find_toolkit());
}

TEST_CASE("the doctor compiles a program, and require_gpu does not") {
    load_fake_driver();
    const ScratchFolder scratch;
    const ScopedVariable path("PATH", scratch.path() / "bin");

    write_nvcc(scratch.path(), "12.8", "test -s trial.cu");
    CHECK_THAT(format_diagnoses(diagnose_gpu()), !mentions("PROBLEM") && mentions("builds a small program"));

    write_nvcc(scratch.path(), "12.8", "echo 'gcc versions later than 14 are not supported!'; exit 1");
    CHECK_THAT(format_diagnoses(diagnose_gpu()), mentions("PROBLEM  host compiler") && mentions("g++-14"));
    CHECK(require_gpu().card.architecture == 89);

    write_nvcc(scratch.path(), "13.0");
    CHECK_THROWS_AS(require_gpu(), MachineError);
}

TEST_CASE("a clang without the newest gcc's headers is told which package it lacks") {
    const ScratchFolder scratch;
    const fs::path clang = write_script(scratch.path() / "clang++", R"(
        echo 'clang version 14.0.0'
        echo 'Selected GCC installation: /usr/bin/../lib/gcc/x86_64-linux-gnu/12'
        test "$1" = --version)");
    const ScopedVariable chosen("WARPLAB_CLANG", clang.string());
    const Diagnosis diagnosis = diagnose_emulator();
    CHECK_FALSE(diagnosis.ok);
    CHECK(diagnosis.cure.find("libstdc++-12-dev") != std::string::npos);
}

TEST_CASE("the sanitizer is tried, and a failure of its own is a note with a cure") {
    const ScratchFolder scratch;
    const auto diagnosis_of = [&](const std::string& script) {
        const Toolkit toolkit{write_script(scratch.path() / "nvcc", "true"), 13000,
                              write_script(scratch.path() / "compute-sanitizer", script)};
        const MachineFacts facts{.toolkit = ToolkitFacts{toolkit},
                                 .sanitized = try_sanitizer(toolkit, {"T4", 75})};
        return judge_machine(facts).back();
    };
    CHECK(diagnosis_of("echo '========= ERROR SUMMARY: 0 errors'").cure.empty());
    const Diagnosis windows =
        diagnosis_of("echo '========= Error: Failed to initialize WDDM debugger interface'");
    CHECK(windows.ok);
    CHECK_THAT(windows.cure, mentions("EnableDebuggerInterface.bat"));
    CHECK_THAT(diagnosis_of("echo '========= Error: Device not supported.'").cure,
               mentions("supports this card"));
    CHECK_THAT(diagnosis_of("echo broken; exit 1").detail, mentions("broken"));
}
