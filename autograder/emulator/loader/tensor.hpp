// Decodes the instructions of tensor cores, and the copies that feed them.
#pragma once

#include "loader/scope.hpp"

namespace warplab::emulator {

/// For mma, ldmatrix and cp. Each becomes ordinary loads and stores as far as it can, which every observer
/// knows. The emulator's own headers add the modifier `anywhere` where CUDA's have a way for older cards.
std::vector<Instruction> decode_tensor_statement(const Statement& statement, Scope& scope, Routine& routine);

}  // namespace warplab::emulator
