// What can be known before a function runs about the flow of its values.
#pragma once

#include "loader/layout.hpp"

namespace warplab::emulator {

/// The registers that some path reads before it has set them. Only they need start as garbage.
std::vector<RegisterId> find_unset_registers(std::vector<BasicBlock>& blocks, const Routine& routine);

/// Where a register only ever holds one constant or special register, its readers read that instead.
void drop_moves_of_constants(std::vector<BasicBlock>& blocks, const Routine& routine);

/// See Routine::write_roots. A pointer that is pieced together from narrow loads escapes it.
Roots find_roots(const std::vector<BasicBlock>& blocks, const Routine& routine, bool of_writes);

/// Whether the condition of some branch comes from a load or an atomic.
bool branches_on_memory(const std::vector<BasicBlock>& blocks, const Routine& routine);

/// Sets Instruction::relinks.
void mark_relinks(std::vector<BasicBlock>& blocks, const Routine& routine);

}  // namespace warplab::emulator
