#include "core/addressing.hpp"

#include "core/bad_access.hpp"

namespace warplab::emulator {
namespace {

using namespace address_map;

View checked_view(const Step& step, unsigned lane, std::uint64_t address, std::size_t size, bool writes) {
    const View view = view_of(step.frame, address);
    if (!view.holds(address, size) || address % size != 0 ||
        (writes && view.region->space >= Space::constant)) {
        stop_bad_access(step, lane, view, address, size);
    }
    return view;
}

}  // namespace

View local_view(Frame& inner, std::uint64_t address) {
    Frame* frame = &inner;
    while (frame != nullptr && frame->depth != (address - local_base) / frame_slot) frame = frame->caller;
    const std::size_t index = (address - local_base) % frame_slot / variable_slot;
    if (frame == nullptr || index >= frame->routine->variables.size()) return {};
    const FrameVariable& variable = frame->routine->variables[index];
    return {&frame->variables, variable.address(frame->depth, index), variable.size, variable.offset};
}

void locate_lane_by_lane(Access& access) {
    const Step& step = access.step;
    View view;
    access.part_count = 0;
    Access::Part* part = access.all_parts.data();
    for_each_lane(step.active, [&](unsigned lane) {
        const std::uint64_t address = address_of(step, lane);
        if (!view.holds(address, access.size) || (address & (access.size - 1)) != 0) {
            view = checked_view(step, lane, address, access.size, step.instruction.op != Op::load);
            Access::Part* end = access.all_parts.data() + access.part_count;
            part = std::ranges::find(access.all_parts.data(), end, view.region, &Access::Part::region);
            if (part == end) access.all_parts[access.part_count++] = {view.region, 0};
        }
        part->lanes |= lane_bit(lane);
        access.offsets[lane] = static_cast<std::uint32_t>(view.offset_of(address, lane));
    });
}

std::uint64_t read_bytes(const Step& step, unsigned lane, std::uint64_t address, std::size_t size) {
    const View view = checked_view(step, lane, address, size, false);
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < size; ++i)
        value |= std::to_integer<std::uint64_t>(view.region->data[view.offset_of(address + i, lane)])
                 << (8 * i);
    return value;
}

}  // namespace warplab::emulator
