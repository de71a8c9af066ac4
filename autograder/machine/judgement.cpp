#include "machine/judgement.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "system/text.hpp"

namespace warplab {
namespace {

int major_of(int version) {
    return version / 1000;
}

std::string cuda_name(int version) {
    return fmt::format("CUDA {}.{}", major_of(version), version % 1000 / 10);
}

std::string first_lines(const std::string& output) {
    std::vector<std::string> lines = split(trim(output), '\n');
    lines.resize(std::min<std::size_t>(lines.size(), 8));
    return join(lines, "\n");
}

std::string driver_installation(const DriverFacts& driver) {
    if (driver.wsl) {
        return "Install or update the NVIDIA driver in Windows, then run `wsl --shutdown` there.\n"
               "Install no driver inside WSL2: it would hide the one in /usr/lib/wsl/lib.";
    }
    return "If this machine has an NVIDIA card, install its driver and reboot\n"
           "(Ubuntu: `sudo ubuntu-drivers install`; Debian: the package nvidia-driver).\n"
           "Start a container with `--gpus all`. In a hosted notebook, choose a runtime with a GPU.";
}

Diagnosis judge_missing_card(const DriverFacts& driver) {
    if (driver.visible_devices) {
        return {"driver", false,
                fmt::format("The driver shows no card, and CUDA_VISIBLE_DEVICES=\"{}\" may be hiding it.",
                            *driver.visible_devices),
                "Run `unset CUDA_VISIBLE_DEVICES`, or set it to a number that `nvidia-smi -L` lists.\n"
                "On a cluster, leave it alone and ask the scheduler for a GPU."};
    }
    return {"driver", false, "The NVIDIA driver's library is installed, but it finds no card.",
            driver.wsl
                ? driver_installation(driver)
                : "See whether `nvidia-smi` lists one. If not, reboot, and check that Secure Boot lets the\n"
                  "driver load. Start a container with `--gpus all`. On a cluster, use a GPU node."};
}

Diagnosis judge_driver(const DriverFacts& driver) {
    if (driver.card) return {"driver", true, "It supports up to " + cuda_name(driver.version) + "."};
    if (!driver.load_error.empty()) {
        return {"driver", false, fmt::format("No NVIDIA driver was found ({}).", driver.load_error),
                driver_installation(driver)};
    }
    switch (driver.status) {
        case DriverStatus::stub_library:
            return {"driver", false, fmt::format("{} is a stub for linking, not a driver.", driver.library),
                    "Take its folder out of LD_LIBRARY_PATH, or remove the link to it.\n" +
                        driver_installation(driver)};
        case DriverStatus::no_device:
        case DriverStatus::invalid_device:
            return judge_missing_card(driver);
        case DriverStatus::driver_mismatch:
        case DriverStatus::compatibility_unsupported:
            return {
                "driver", false, fmt::format("{} does not match the driver that is running.", driver.library),
                driver.wsl ? driver_installation(driver)
                           : "Reboot: this is usual after the driver is updated. If it remains, take any\n"
                             "cuda/compat folder out of LD_LIBRARY_PATH, or reinstall the driver."};
        default:
            return {"driver", false,
                    fmt::format("The NVIDIA driver does not start (CUDA error {}).",
                                static_cast<int>(driver.status)),
                    "Run `nvidia-smi` for the reason. A reboot often cures it, above all after a suspend."};
    }
}

Diagnosis judge_card(const Card& card) {
    const std::string name = fmt::format("{} (sm_{}, {:.1f} GiB)", card.name, card.architecture,
                                         static_cast<double>(card.memory) / (1U << 30U));
    if (card.architecture >= oldest_architecture) return {"card", true, name};
    return {"card", false,
            fmt::format("{} is older than sm_{}, where the course starts.", name, oldest_architecture),
            "Use a T4, a GeForce GTX 16 or RTX card, or a newer one.\n"
            "If this machine has another card, choose it with CUDA_VISIBLE_DEVICES."};
}

std::string toolkit_installation(const DriverFacts& driver) {
    const bool known = driver.version >= oldest_toolkit;
    return fmt::format(
        "Install NVIDIA's CUDA Toolkit, version {}{}.\n"
        "Put its bin folder first on the PATH.",
        known ? fmt::format("{}.x to match the driver", major_of(driver.version))
              : fmt::format("{} or later", major_of(oldest_toolkit)),
        driver.wsl ? " (the WSL-Ubuntu package, which has no driver)" : "");
}

Diagnosis judge_toolkit(const std::optional<ToolkitFacts>& facts, const DriverFacts& driver) {
    if (!facts) {
        return {"toolkit", false,
                "There is no nvcc on the PATH, in $CUDA_HOME/bin or in /usr/local/cuda/bin.",
                toolkit_installation(driver)};
    }
    const Toolkit& toolkit = facts->toolkit;
    if (toolkit.version == 0) {
        return {"toolkit", false,
                fmt::format("`{} --version` gives no version:\n{}", toolkit.nvcc.string(),
                            first_lines(facts->version_output)),
                toolkit_installation(driver)};
    }
    const std::string name = fmt::format("{} ({})", cuda_name(toolkit.version), toolkit.nvcc.string());
    if (toolkit.version >= oldest_toolkit) return {"toolkit", true, name};
    return {"toolkit", false, name + " is too old to compile C++17.", toolkit_installation(driver)};
}

// The kit builds machine code for the card that is present, and a driver runs that from any toolkit of its
// own major version. Only PTX would need the minor versions to agree.
Diagnosis judge_versions(const Toolkit& toolkit, const DriverFacts& driver) {
    const std::string name = cuda_name(toolkit.version);
    if (major_of(toolkit.version) <= major_of(driver.version)) {
        return {"versions", true, fmt::format("The driver runs programs built with {}.", name)};
    }
    std::string cure = fmt::format("Update the driver{} until `nvidia-smi` shows CUDA {}.0 or later.",
                                   driver.wsl ? " in Windows" : "", major_of(toolkit.version));
    if (driver.version >= oldest_toolkit) cure += "\nOr keep the driver: " + toolkit_installation(driver);
    return {"versions", false,
            fmt::format("The toolkit ({}) is newer than the driver, which supports up to {}.", name,
                        cuda_name(driver.version)),
            cure};
}

Diagnosis judge_architecture(const ToolkitFacts& facts, const Card& card) {
    const std::vector<int>& known = facts.architectures;
    const std::string name = cuda_name(facts.toolkit.version);
    if (std::binary_search(known.begin(), known.end(), card.architecture)) {
        return {"architecture", true, fmt::format("{} builds for sm_{}.", name, card.architecture)};
    }
    const bool dropped = card.architecture < known.front();
    return {"architecture", false,
            fmt::format("{} (sm_{}) is too {} for {}.", card.name, card.architecture, dropped ? "old" : "new",
                        name),
            fmt::format("Install {} CUDA Toolkit, whose `nvcc --list-gpu-arch` shows compute_{}.\n"
                        "Put its bin folder first on the PATH.",
                        dropped ? "an older" : "a newer", card.architecture)};
}

Diagnosis judge_trial(const Outcome& trial) {
    if (trial.succeeded()) return {"host compiler", true, "nvcc builds a small program with it."};
    if (auto known = explain_compiler_failure(trial.output)) return *known;
    return {"host compiler", false,
            fmt::format("nvcc {} a small program:\n{}",
                        trial.ending == Ending::timed_out ? "ran out of time on" : "cannot build",
                        first_lines(trial.output)),
            "Check NVCC_CCBIN, NVCC_PREPEND_FLAGS and NVCC_APPEND_FLAGS if they are set.\n"
            "Otherwise install a CUDA Toolkit that supports this Linux release."};
}

Diagnosis judge_sanitizer(const Toolkit& toolkit, const std::optional<Outcome>& trial) {
    if (auto failure = trial ? explain_sanitizer_failure(trial->output) : std::nullopt) return *failure;
    if (trial && !trial->succeeded()) {
        return {"sanitizer", true,
                "compute-sanitizer cannot run a small program, so races and stray reads may go unseen:\n" +
                    first_lines(trial->output),
                "Reinstall it from the same CUDA Toolkit as nvcc."};
    }
    if (toolkit.sanitizer) return {"sanitizer", true, toolkit.sanitizer->string()};
    return {"sanitizer", true, "Without compute-sanitizer, grading may miss races and stray reads.",
            fmt::format("Install it: NVIDIA's apt package is cuda-sanitizer-{}-{}.",
                        major_of(toolkit.version), toolkit.version % 1000 / 10)};
}

}  // namespace

std::vector<Diagnosis> judge_machine(const MachineFacts& facts) {
    const std::optional<Card>& card = facts.driver.card;
    std::vector<Diagnosis> diagnoses{judge_driver(facts.driver)};
    if (card) diagnoses.push_back(judge_card(*card));
    diagnoses.push_back(judge_toolkit(facts.toolkit, facts.driver));
    if (!diagnoses.back().ok) return diagnoses;

    const ToolkitFacts& toolkit = facts.toolkit.value();
    // No other toolkit or driver would help a card that is outside the course.
    if (card && card->architecture >= oldest_architecture) {
        diagnoses.push_back(judge_versions(toolkit.toolkit, facts.driver));
        if (!toolkit.architectures.empty()) diagnoses.push_back(judge_architecture(toolkit, *card));
    }
    if (facts.trial) diagnoses.push_back(judge_trial(*facts.trial));
    diagnoses.push_back(judge_sanitizer(toolkit.toolkit, facts.sanitized));
    return diagnoses;
}

}  // namespace warplab
