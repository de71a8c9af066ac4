// Words the finding for an access that no array allows. Each guess at its cause rests on what the launch
// shows.
#pragma once

#include "core/addressing.hpp"

namespace warplab::emulator {

/// `view` is the array that the address lies in or nearest to, if there is one.
[[noreturn]] void stop_bad_access(const Step& step, unsigned lane, const View& view, std::uint64_t address,
                                  std::size_t size);

}  // namespace warplab::emulator
