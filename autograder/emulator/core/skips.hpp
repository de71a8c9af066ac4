// Finds threads that go round a barrier and on to other work, while the rest of their block waits at it.
#pragma once

#include "core/state.hpp"

namespace warplab::emulator {

/// Runs an Op::rejoin.
void pass_rejoin(const Step& step);

/// For a block whose live threads all wait where `waiter` does. It stops the program if a thread that has
/// ended skipped that barrier, and begins the record afresh.
void require_no_skips(Block& block, const Split& waiter);

}  // namespace warplab::emulator
