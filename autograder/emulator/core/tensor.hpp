// The instructions that a whole warp runs on matrices that are spread over its lanes' registers.
#pragma once

#include "core/state.hpp"

namespace warplab::emulator {

/// `what` names the instruction or function.
[[noreturn]] void stop_partial_warp(const Step& step, const std::string& what);

void multiply_matrices(const Step& step);
void deal_rows(const Step& step);

}  // namespace warplab::emulator
