// Finds operations on different streams that use the same bytes in no fixed order.
#pragma once

#include "observers/history.hpp"

namespace warplab::emulator {

/// For a copy, a memset, an allocation or a free, which is the timeline's current operation. It checks the
/// range, and records it.
void use_range(const Region& region, Extent extent, bool writes, const Timeline& timeline);

/// The ranges that nothing orders before the current operation, newest first.
std::vector<RangeUse> unordered_ranges(ArrayHistory& history, const Timeline& timeline);

/// Ends the program because `earlier` and the timeline's current operation are on streams that nothing
/// orders.
[[noreturn]] void stop_unordered(const Region& region, const Operation& earlier, bool earlier_writes,
                                 Place later, const Timeline& timeline);

}  // namespace warplab::emulator
