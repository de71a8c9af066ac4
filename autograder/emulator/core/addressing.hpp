// Finds the array behind each lane's address, or stops the program with the reason why there is none.
#pragma once

#include "core/groups.hpp"
#include "core/state.hpp"

namespace warplab::emulator {

/// One array as a thread sees it. Local arrays have one address, and other bytes behind it for each lane.
struct View {
    Region* region = nullptr;
    std::uint64_t address = 0;
    std::size_t size = 0;
    std::size_t start = 0;  ///< Of a local array within its frame.

    [[nodiscard]] bool holds(std::uint64_t at, std::size_t count) const {
        return at - address < size && at - address + count <= size;
    }

    [[nodiscard]] std::size_t offset_of(std::uint64_t at, unsigned lane) const {
        return region->space == Space::local ? local_offset(start + at - address, lane) : at - address;
    }
};

/// The bytes from one word of a lane's access to its next.
inline std::size_t word_stride(const Region& region) {
    return region.space == Space::local ? local_stride : word_size;
}

View local_view(Frame& inner, std::uint64_t address);

[[gnu::always_inline]] inline View view_of(Frame& frame, std::uint64_t address) {
    using namespace address_map;
    Region* region = nullptr;
    if (is_shared(address)) {
        const std::size_t index = (address - shared_base) / variable_slot;
        std::vector<Region>& shared = frame.block->shared;
        if (index < shared.size() && shared[index].data != nullptr) region = &shared[index];
    } else if (is_local(address)) {
        return local_view(frame, address);
    } else {
        region = frame.grid->memory.find(address);
    }
    return region != nullptr ? View{region, region->address, region->freed ? 0 : region->size} : View{};
}

[[gnu::always_inline]] inline std::uint64_t address_of(const Step& step, unsigned lane) {
    const std::uint64_t address = step.frame.read(step.instruction.base)[lane] + step.instruction.offset;
    return step.instruction.narrow_base ? address & 0xFFFF'FFFF : address;
}

[[gnu::noinline]] void locate_lane_by_lane(Access& access);

/// Fills in the access's offsets, parts and shape. Nearly always all lanes lie in the array of the first, and
/// a few vector operations show that.
[[gnu::always_inline]] inline void locate(Access& access, bool writes) {
    const Step& step = access.step;
    const Lanes& base = step.frame.read(step.instruction.base);
    const std::uint32_t size = access.size;
    const unsigned first = first_lane(step.active);
    const std::uint64_t address = address_of(step, first);
    const View view = view_of(step.frame, address);
    if (!view.holds(address, size) || (writes && view.region->space >= Space::constant))
        return locate_lane_by_lane(access);

    const auto start = static_cast<std::uint32_t>(view.address);
    const std::uint32_t shift = static_cast<std::uint32_t>(address) - base.low[first] - start;
    const auto last = static_cast<std::uint32_t>(view.size - size);
    const std::uint32_t wide = step.instruction.narrow_base ? 0 : ~0U;
    Group faults{};
    Group off_run{};
    Group off_repeat{};
#pragma GCC unroll 4
    for (unsigned lane = 0; lane < warp_size; lane += group_size) {
        const Group low = group_at(&base.low[lane]);
        const Group offsets = low + shift;
        Group fault = reinterpret_cast<Group>(offsets > last) | ((offsets + start) & (size - 1)) |
                      ((group_at(&base.high[lane]) ^ base.high[first]) & wide);
        if (step.active != all_lanes) fault &= lanes_in(step.active, lane);
        faults |= fault;
        off_repeat |= low - base.low[lane];
        off_run |= low - base.low[lane] - places_in_group * size;
        put_group(&access.offsets[lane], offsets);
    }
    if (union_of(faults) != 0) return locate_lane_by_lane(access);
    access.all_parts[0] = {view.region, step.active};
    access.part_count = 1;
    if (view.region->space == Space::local) {
        for (unsigned lane = 0; lane < warp_size; ++lane)
            access.offsets[lane] = static_cast<std::uint32_t>(
                local_offset(static_cast<std::uint32_t>(view.start) + access.offsets[lane], lane));
        if (step.active == all_lanes && size >= word_size && union_of(off_repeat) == 0)
            access.shape = Shape::runs;
    } else if (step.active == all_lanes) {
        access.shape = union_of(off_run) == 0      ? Shape::runs
                       : union_of(off_repeat) == 0 ? Shape::repeats
                                                   : Shape::scattered;
    }
}

/// A checked read by one lane, for printf and assert.
std::uint64_t read_bytes(const Step& step, unsigned lane, std::uint64_t address, std::size_t size);

}  // namespace warplab::emulator
