// warplab bench card
#pragma once

#include "system/files.hpp"

namespace warplab::bench {

/// Measures this machine's card, and writes its file for the cost model. An empty path prints it.
int measure_card(const fs::path& output);

}  // namespace warplab::bench
