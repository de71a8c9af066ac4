// Decides whether a machine can run the course. It only reads the facts that it is given.
#pragma once

#include <vector>

#include "emulator/terms/card.hpp"
#include "machine/doctor.hpp"
#include "machine/facts.hpp"

namespace warplab {

constexpr int oldest_toolkit = 11000;  ///< The first that compiles C++17.
constexpr int oldest_architecture =
    usual_card.architecture;  ///< What passes on the emulator must run on any card.

/// One diagnosis for each part about which there are facts. If all are ok, there is a card and a toolkit.
std::vector<Diagnosis> judge_machine(const MachineFacts& facts);

}  // namespace warplab
