// What the driver and nvcc say about themselves. Whether that will do is decided in judgement.hpp.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "machine/gpu.hpp"
#include "system/process.hpp"

namespace warplab {

/// The values of the driver's CUresult that have a cure of their own.
enum class DriverStatus {
    success = 0,
    stub_library = 34,
    no_device = 100,
    invalid_device = 101,
    driver_mismatch = 803,
    compatibility_unsupported = 804,
};

struct DriverFacts {
    std::string load_error;  ///< Empty if the library loaded.
    std::string library;     ///< The file that was loaded.
    DriverStatus status = DriverStatus::success;
    int version = 0;  ///< The newest CUDA that it supports: 12040 for 12.4.
    int cards = 0;
    std::optional<Card> card;                    ///< The first visible one.
    std::optional<std::string> visible_devices;  ///< CUDA_VISIBLE_DEVICES, if it is set.
    bool wsl = false;
};

struct ToolkitFacts {
    Toolkit toolkit;                 ///< Its version is 0 if nvcc did not give one.
    std::string version_output;      ///< What `nvcc --version` printed, or why it did not start.
    std::vector<int> architectures;  ///< Those that it builds for, in ascending order.
};

struct MachineFacts {
    DriverFacts driver;
    std::optional<ToolkitFacts> toolkit;
    std::optional<Outcome> trial;      ///< The result of `try_compiler`, if it was run.
    std::optional<Outcome> sanitized;  ///< The same for `try_sanitizer`.
};

DriverFacts probe_driver(const std::string& library = "libcuda.so.1");

/// Asks the first nvcc on the PATH, under $CUDA_HOME or under `usual_home`.
std::optional<ToolkitFacts> probe_toolkit(const std::filesystem::path& usual_home = "/usr/local/cuda");

/// Compiles and links a tiny CUDA program, which takes a few seconds.
Outcome try_compiler(const Toolkit& toolkit);

/// Runs that program on the card under the toolkit's sanitizer. Nothing if it cannot be built.
std::optional<Outcome> try_sanitizer(const Toolkit& toolkit, const Card& card);

}  // namespace warplab
