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

[[gnu::noinline]] View local_view(Frame& inner, std::uint64_t address);

[[gnu::always_inline]] inline View view_of(Frame& frame, std::uint64_t address) {
    using namespace address_map;
    Region* region = nullptr;
    if (Memory::is_device_address(address)) {
        region = frame.grid->memory.find(address);
    } else if (is_shared(address)) {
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

/// For a whole warp whose addresses have a shape, which leaves one address of each group to check. `shift`
/// turns the low half of a base into an offset.
[[gnu::always_inline]] inline bool locate_groups(Access& access, const Lanes& base, const View& view,
                                                 std::uint32_t shift) {
    const std::uint32_t size = access.size;
    const std::uint32_t step = base.low[1] - base.low[0];
    const std::size_t span = (group_size - 1) * std::size_t{step} + size;
    if ((step != 0 && step != size) || span > view.size) return false;
    const Group places = step == 0 ? Group{} : places_in_group * size;
    Group differences{};
    Group high_differences{};
    std::uint32_t highest = 0;
    std::uint32_t low_bits = static_cast<std::uint32_t>(view.address);
#pragma GCC unroll 4
    for (unsigned lane = 0; lane < warp_size; lane += group_size) {
        const Group low = group_at(&base.low[lane]);
        differences |= (low - base.low[lane]) ^ places;
        high_differences |= group_at(&base.high[lane]) ^ base.high[0];
        put_group(&access.offsets[lane], low + shift);
        highest = std::max(highest, base.low[lane] + shift);
        low_bits |= base.low[lane] + shift;
    }
    if (!access.step.instruction.narrow_base) differences |= high_differences;
    if (highest > view.size - span || (low_bits & (size - 1)) != 0 || union_of(differences) != 0)
        return false;
    access.shape = step == 0 ? Shape::repeats : Shape::runs;
    return true;
}

/// For any lanes, if all lie in this array.
[[gnu::always_inline]] inline bool locate_lanes(Access& access, const Lanes& base, const View& view,
                                                std::uint32_t shift) {
    const Step& step = access.step;
    const auto start = static_cast<std::uint32_t>(view.address);
    const auto last = static_cast<std::uint32_t>(view.size - access.size);
    const std::uint32_t high = base.high[first_lane(step.active)];
    const std::uint32_t wide = step.instruction.narrow_base ? 0 : ~0U;
    Group faults{};
    for (unsigned lane = 0; lane < warp_size; lane += group_size) {
        const Group offsets = group_at(&base.low[lane]) + shift;
        faults |= lanes_in(step.active, lane) &
                  (reinterpret_cast<Group>(offsets > last) | ((offsets + start) & (access.size - 1)) |
                   ((group_at(&base.high[lane]) ^ high) & wide));
        put_group(&access.offsets[lane], offsets);
    }
    return union_of(faults) == 0;
}

/// Fills in the access's offsets, parts and shape. Nearly always all lanes lie in the array of the first, and
/// a few vector operations show that.
[[gnu::always_inline]] inline void locate(Access& access, bool writes) {
    const Step& step = access.step;
    const Lanes& base = step.frame.read(step.instruction.base);
    const unsigned first = step.active == all_lanes ? 0 : first_lane(step.active);
    const std::uint64_t address = address_of(step, first);
    const View view = view_of(step.frame, address);
    if (!view.holds(address, access.size) || (writes && view.region->space >= Space::constant))
        return locate_lane_by_lane(access);
    const auto shift = static_cast<std::uint32_t>(address - view.address) - base.low[first];
    const bool shaped = step.active == all_lanes && locate_groups(access, base, view, shift);
    if (!shaped && !locate_lanes(access, base, view, shift)) return locate_lane_by_lane(access);
    access.all_parts[0] = {view.region, step.active};
    access.part_count = 1;
    if (view.region->space != Space::local) return;
    for (unsigned lane = 0; lane < warp_size; lane += group_size) {
        const Group offsets = group_at(&access.offsets[lane]) + static_cast<std::uint32_t>(view.start);
        put_group(&access.offsets[lane], offsets / word_size * local_stride +
                                             (places_in_group + lane) * word_size + offsets % word_size);
    }
    access.shape =
        access.shape == Shape::repeats && access.size >= word_size ? Shape::runs : Shape::scattered;
}

/// A checked read by one lane, for printf and assert.
std::uint64_t read_bytes(const Step& step, unsigned lane, std::uint64_t address, std::size_t size);

}  // namespace warplab::emulator
