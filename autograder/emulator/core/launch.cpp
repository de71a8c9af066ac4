#include "core/launch.hpp"

#include "report/settings.hpp"

namespace warplab::emulator {

unsigned blocks_per_multiprocessor(unsigned threads, std::size_t shared_bytes) {
    const unsigned warps = (threads + warp_size - 1) / warp_size;
    const unsigned blocks =
        std::min(card().blocks_per_multiprocessor, card().threads_per_multiprocessor / warp_size / warps);
    if (shared_bytes == 0) return blocks;
    return std::min(blocks, static_cast<unsigned>(card().shared_per_multiprocessor / shared_bytes));
}

std::size_t Launch::most_resident() const {
    return static_cast<std::size_t>(card().multiprocessors) *
           blocks_per_multiprocessor(threads(), kernel.static_shared_bytes + dynamic_shared_bytes);
}

bool Launch::has_argument(std::uint64_t value) const {
    const Routine& routine = *kernel.routine;
    return std::ranges::any_of(routine.argument_parts, [&](const ArgumentPart& part) {
        std::uint64_t given = 0;
        std::memcpy(&given, routine.kernel_parameters[part.parameter]->data + part.offset, part.width);
        return given == value;
    });
}

}  // namespace warplab::emulator
