#include "model/stand_ins.hpp"

#include <cstring>

namespace warplab::emulator {
namespace {

void fill_in(Region& region, const std::map<std::size_t, Extent>& stored, std::size_t blocks) {
    // The grid's last block may have less to do.
    const auto end = stored.lower_bound(blocks - 1);
    if (std::distance(stored.begin(), end) < 2) return;
    const auto length_of = [](const auto& entry) { return entry.second.end - entry.second.begin; };
    const auto fullest = std::ranges::max_element(stored.begin(), end, {}, length_of);
    const std::size_t length = length_of(*fullest);
    const std::size_t origin = fullest->second.begin - fullest->first * length;
    const auto start_of = [&](std::size_t block) { return origin + block * length; };
    for (const auto& [block, own] : stored) {
        if (origin > region.size || own.begin < start_of(block) || own.end > start_of(block + 1)) return;
    }
    auto source = stored.begin();
    for (std::size_t block = 0; block < blocks && start_of(block) < region.size; ++block) {
        if (stored.contains(block)) continue;
        if (++source == end) source = stored.begin();
        const std::size_t from = start_of(source->first);
        std::memcpy(region.data + start_of(block), region.data + from,
                    std::min(length, region.size - std::max(from, start_of(block))));
    }
}

}  // namespace

void StandIns::access(const Access& access) {
    if (access.step.instruction.op != Op::store) return;
    for (const Access::Part& part : access.parts()) {
        if (part.region->space == Space::global)
            stored_[part.region][access.step.warp().block->number].include(access.extent(part.lanes));
    }
}

void StandIns::launch_ends(const Grid& grid) {
    for (const auto& [region, stored] : stored_) {
        if (grid.blocks_ended < grid.launch.blocks()) fill_in(*region, stored, grid.launch.blocks());
    }
    stored_.clear();
}

}  // namespace warplab::emulator
