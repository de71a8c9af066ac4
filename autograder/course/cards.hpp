// The cards whose times the emulator can estimate. Each is a file of limits and rates.
#pragma once

#include <filesystem>
#include <string>

#include "emulator/terms/card.hpp"

namespace warplab {

struct NamedCard {
    std::filesystem::path file;
    std::string name;  ///< "NVIDIA H100 80GB HBM3"
    bool measured = false;
    ModelledCard figures;

    /// The figures in order, as the emulator reads them.
    [[nodiscard]] std::string spelt() const;

    /// The name, and whether its rates are unmeasured.
    [[nodiscard]] std::string title() const { return name + (measured ? "" : " (rates unmeasured)"); }
};

/// `name` is t4, h100 or h200, or else a file from `folder`. Throws InputError.
NamedCard load_card(const std::string& name, const std::filesystem::path& folder = {});

/// For an estimate that is wanted where no card is named. It is the oldest that the course supports.
NamedCard plain_card();

}  // namespace warplab
