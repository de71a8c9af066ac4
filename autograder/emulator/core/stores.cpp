#include "core/access.hpp"

namespace warplab::emulator {
namespace {

/// For an access that has word runs and stores no garbage. Returns the lanes that changed something.
[[gnu::always_inline]] inline Mask store_runs(const Access& access, Region& region, std::size_t word,
                                              const Words& values) {
    Group differing{};
    Mask fresh = 0;
    for (unsigned lane = 0; lane < warp_size; lane += group_size) {
        const std::size_t offset = access.offsets[lane] + word * word_stride(region);
        const Group group = group_at(&values[lane]);
        differing |=
            reinterpret_cast<Group>(group_at(region.data + offset) != group) & group_at(&lane_bits[lane]);
        put_group(region.data + offset, group);
        Contents& contents = region.contents;
        if (!contents.has_gaps() || contents.are_eight_defined(offset / word_size)) continue;
        const bool unwritten = contents.are_eight_unwritten(offset / word_size);
        if (unwritten) fresh |= Mask{0xFF} << lane;
        for (unsigned i = 0; !unwritten && i < group_size; ++i)
            fresh |= contents.defined(offset / word_size + i) == 0 ? lane_bit(lane + i) : 0;
        contents.define_eight(offset / word_size);
    }
    return union_of(differing) | fresh;
}

/// Lanes may share an address, so each sees what those before it have stored.
template <class T>
[[gnu::noinline]] Mask store_lanes(const Access& access, const Access::Part& part, std::size_t element,
                                   const Lanes& values, const Garbage& garbage) {
    using Piece = std::conditional_t<(sizeof(T) > word_size), std::uint32_t, T>;
    Region& region = *part.region;
    const bool records = region.contents.has_gaps() || garbage.lanes != 0;
    Mask changed = 0;
    for_each_lane(part.lanes, [&](unsigned lane) {
        const std::size_t offset = element_offset(access, region, lane, element);
        const auto replace = [&](std::size_t at, std::uint32_t word) {
            const auto value = static_cast<Piece>(word);
            Piece old;
            std::memcpy(&old, region.data + at, sizeof old);
            std::memcpy(region.data + at, &value, sizeof value);
            changed |= Mask{old != value} << lane;
        };
        replace(offset, values.low[lane]);
        if (sizeof(T) > word_size) replace(offset + word_stride(region), values.high[lane]);
        if (!records) return;
        changed |= Mask{is_garbage(region, offset, sizeof(T))} << lane;
        record_store(region, offset, sizeof(T), garbage, lane);
    });
    return changed;
}

[[gnu::always_inline]] inline Mask store_element(const Access& access, const Access::Part& part,
                                                 std::size_t element) {
    const Instruction& instruction = access.step.instruction;
    const Lanes& values = access.step.frame.read(instruction.sources[element]);
    const Garbage garbage = garbage_from(access.step, instruction.sources[element]);
    if (instruction.width >= word_size && garbage.lanes == 0 && has_word_runs(access)) {
        if (instruction.width == word_size) return store_runs(access, *part.region, element, values.low);
        return store_runs(access, *part.region, 2 * element, values.low) |
               store_runs(access, *part.region, 2 * element + 1, values.high);
    }
    constexpr std::array by_width{store_lanes<std::uint8_t>, store_lanes<std::uint16_t>,
                                  store_lanes<std::uint32_t>, store_lanes<std::uint64_t>};
    return by_width[static_cast<std::size_t>(std::countr_zero(instruction.width))](access, part, element,
                                                                                   values, garbage);
}

void run_store(const Command& command, Registers& registers, Mask active) {
    const Step step = step_of(command, registers, active);
    const std::size_t width = step.instruction.width;
    const std::size_t elements = step.instruction.sources.size();
    Access access(step, static_cast<std::uint32_t>(width * elements));
    locate(access, true);
    warn_observers(access);
    access.changed = {};
    for (const Access::Part& part : access.parts()) {
        note_write(step, part);
        for (std::size_t element = 0; element < elements; ++element) {
            const Mask changed = store_element(access, part, element);
            access.changed[element * width / word_size] |= changed;
            if (width > word_size) access.changed[2 * element + 1] |= changed;
            if (changed != 0 && part.region->space != Space::local) ++step.grid().changes;
        }
    }
    tell_observers(access);
}

}  // namespace

Handler store_handler() {
    return fastest<run_store>();
}

}  // namespace warplab::emulator
