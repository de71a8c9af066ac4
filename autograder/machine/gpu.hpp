// Finds the card and the CUDA toolkit, and says why they cannot be used if they cannot.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace warplab {

struct Card {
    std::string name;
    int architecture = 0;  ///< 90 for sm_90.
    std::size_t memory = 0;
};

struct Toolkit {
    std::filesystem::path nvcc;
    int version = 0;                                 ///< 13000 for CUDA 13.0, as the driver counts.
    std::optional<std::filesystem::path> sanitizer;  ///< compute-sanitizer, where it is installed.
};

struct Gpu {
    Card card;
    Toolkit toolkit;
};

/// Whether the driver shows a card, whatever the state of the toolkit.
bool has_card();

/// For each card that this process may use, the CUDA_VISIBLE_DEVICES that selects it alone.
std::vector<std::string> visible_cards();

/// The toolkit on this machine, with or without a card, unless it is broken or too old for the course.
std::optional<Toolkit> find_toolkit();

/// The programs that nvcc may call: the one that its variables name, and those on the PATH.
std::vector<std::filesystem::path> host_compilers();

/// The first visible card and a toolkit that can build for it. It compiles nothing, so it is quick.
/// Throws a MachineError that names the cause and the cure.
Gpu require_gpu();

}  // namespace warplab
