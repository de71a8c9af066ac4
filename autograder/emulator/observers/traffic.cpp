#include "observers/traffic.hpp"

#include <algorithm>

#include "core/groups.hpp"
#include "core/state.hpp"
#include "observers/history.hpp"

namespace warplab::emulator {
namespace {

constexpr unsigned banks = 32;

using Addresses = std::array<std::uint64_t, warp_size>;

/// The different values of address / unit among some lanes.
struct Distinct {
    Distinct(const Addresses& addresses, Mask active, std::size_t unit) {
        const auto shift = static_cast<unsigned>(std::countr_zero(unit));
        std::uint64_t seen = 0;  // A bit for each remainder, so that a new value seldom needs the search.
        for_each_lane(active, [&](unsigned lane) {
            const std::uint64_t value = addresses[lane] >> shift;
            const std::uint64_t bit = std::uint64_t{1} << (value * 0x9E37'79B9'7F4A'7C15 >> 58U);
            const auto newest = values.rend() - count;
            if ((seen & bit) == 0 || std::find(newest, values.rend(), value) == values.rend())
                values[count++] = value;
            seen |= bit;
        });
    }

    Addresses values;
    unsigned count = 0;
};

/// Shared memory serves 128 bytes at a time, so wider accesses go by half or quarter warps. Within each,
/// lanes that want different words of one bank take turns. Atomics take turns even on the same word.
unsigned bank_conflicts(const Addresses& addresses, Mask active, std::size_t size, bool atomic) {
    const std::size_t unit = std::max(size, word_size);
    const auto shift = static_cast<unsigned>(std::countr_zero(unit));
    const auto group = static_cast<unsigned>(banks * word_size / unit);
    unsigned conflicts = 0;
    for (unsigned first = 0; first < warp_size; first += group) {
        const Mask lanes = active & (all_lanes >> (warp_size - group) << first);
        std::array<std::uint8_t, banks> turns{};
        if (atomic) {
            for_each_lane(lanes, [&](unsigned lane) { ++turns[addresses[lane] >> shift & (group - 1)]; });
        } else {
            const Distinct wanted(addresses, lanes, unit);
            for (unsigned i = 0; i < wanted.count; ++i) ++turns[wanted.values[i] & (group - 1)];
        }
        conflicts += std::max<unsigned>(std::ranges::max(turns), 1) - 1;
    }
    return conflicts;
}

Traffic work_out(const Access& access, Space space) {
    Addresses addresses;
    for (const Access::Part& part : access.parts())
        for_each_lane(part.lanes,
                      [&](unsigned lane) { addresses[lane] = part.region->address + access.offsets[lane]; });
    const Mask active = access.step.active;
    if (space == Space::shared)
        return {.bank_conflicts =
                    bank_conflicts(addresses, active, access.size, access.step.instruction.op == Op::atomic)};
    const unsigned bytes = Distinct(addresses, active, access.size).count * access.size;
    return {Distinct(addresses, active, sector_size).count,
            static_cast<unsigned>((bytes + sector_size - 1) / sector_size)};
}

}  // namespace

Traffic TrafficMemo::traffic_of(const Access& access) {
    const Region& region = *access.parts().back().region;
    if (access.part_count > 1) return work_out(access, region.space);
    // Moving all addresses by whole sectors changes no count, and in shared memory nor does moving by words.
    const Mask lanes = access.step.active;
    const std::uint32_t first = access.offsets[first_lane(lanes)];
    const std::uint32_t rest =
        (first + region.address) % (region.space == Space::shared ? word_size : sector_size);
    Entry& entry = entries_[rest / word_size];
    Group differences{};
    for (unsigned lane = 0; lane < warp_size; lane += group_size) {
        Group pattern = group_at(&access.offsets[lane]) - (first - rest);
        if (lanes != all_lanes) pattern &= lanes_in(lanes, lane);
        differences |= pattern ^ group_at(&entry.pattern[lane]);
        put_group(&entry.pattern[lane], pattern);
    }
    if (union_of(differences) != 0 || entry.lanes != lanes || entry.space != region.space) {
        entry.lanes = lanes;
        entry.space = region.space;
        entry.traffic = work_out(access, region.space);
    }
    return entry.traffic;
}

}  // namespace warplab::emulator
