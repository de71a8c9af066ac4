// Finds memory that is copied to the host though nothing ever stored to it. What the host then reads cannot
// be seen, so the pattern of the gaps decides between a warning, a suspicion and silence.
#pragma once

#include "loader/program.hpp"

namespace warplab::emulator {

/// `copy` gives the call and the bytes that it takes from the region.
void check_download(const Region& region, const Fill& copy, const Program& program);

}  // namespace warplab::emulator
