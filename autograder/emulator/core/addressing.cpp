#include "core/addressing.hpp"

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

namespace warplab::emulator {
namespace {

using namespace address_map;

bool is_mapped_on_host(std::uint64_t address) {
    const auto page = static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
    return msync(reinterpret_cast<void*>(address / page * page), 1, MS_ASYNC) ==
           0;  // NOLINT(performance-no-int-to-ptr)
}

const char* name_of(Space space) {
    constexpr std::array names{"global", "shared", "local", "constant", "parameter"};
    return names.at(static_cast<std::size_t>(space));
}

Fault no_array(std::uint64_t address, const Place& place) {
    if (is_mapped_on_host(address)) {
        return {FindingKind::host_pointer,
                "Host memory used in a kernel",
                {place},
                "",
                "A kernel needs pointers from cudaMalloc. Copy the data there with cudaMemcpy first. A "
                "__device__ array is used by its name, and not passed to the launch."};
    }
    return {FindingKind::out_of_bounds,
            address < 1U << 20U ? "A null pointer is used" : "A pointer leads to no array",
            {place},
            fmt::format("The address is {:#x}.", address),
            "Was the pointer set, and can its index overflow or be negative?"};
}

Fault bad_access(const View& view, std::uint64_t address, std::size_t size, const char* access,
                 const Place& place) {
    const Region& region = *view.region;
    const std::string where = fmt::format("{} in {} memory", access, name_of(region.space));
    const std::string array = region.space == Space::local
                                  ? fmt::format("the thread's local arrays, which have {} bytes", view.size)
                                  : describe(region);
    const auto offset = static_cast<std::int64_t>(address - view.address);
    if (region.freed) {
        return {FindingKind::out_of_bounds,
                "Memory is used after it was freed",
                {place, {.action = "freed here", .frames = region.freed_at}},
                "It was " + array + ".",
                "Free an array only after the last launch that uses it."};
    }
    if (view.holds(address, size) && address % size != 0) {
        return {FindingKind::misaligned,
                "Misaligned " + where,
                {place},
                fmt::format("An access of {} bytes starts at byte {} of {}.", size, offset, array),
                "Its address must be a multiple of its size. A cast to a wider type, such as float4, is safe "
                "only there."};
    }
    if (view.holds(address, size))
        return {FindingKind::out_of_bounds, "A " + where, {place}, "Kernels can only read it."};
    const auto width = static_cast<std::int64_t>(size);
    Fault fault{
        FindingKind::out_of_bounds,
        "Out-of-bounds " + where,
        {place},
        fmt::format("That is element {} of {}: room for {} of {} bytes each.", offset / width, array,
                    view.size / size, size),
        "The last block or tile usually has threads to spare. Is the index checked before it is used?"};
    if (offset < 0) {
        fault.advice = "Can the index become negative, or overflow an int?";
    } else if (region.space == Space::shared && region.address == shared_address(dynamic_shared)) {
        fault.advice =
            "An extern __shared__ array gets its size, in bytes, from the launch's third argument. Is that "
            "enough for this index?";
    } else if (!region.allocated_at.empty()) {
        fault.places.push_back({.action = "allocated here", .frames = region.allocated_at});
        if (view.size < size)
            fault.advice = "A size is in bytes. Multiply the number of elements by their sizeof.";
    }
    return fault;
}

[[noreturn]] void stop_at(const Step& step, unsigned lane, const View& view, std::uint64_t address,
                          std::size_t size) {
    const bool reads = step.instruction.op != Op::store && step.instruction.op != Op::atomic;
    const Place place = step.place(lane, reads ? "reads" : "writes");
    const Garbage base = step.frame.garbage_in(step.instruction.base);
    if ((base.lanes & lane_bit(lane)) != 0) {
        Fault fault = garbage_fault(step.grid().program.place_of(base.source_or(step.instruction.id)),
                                    "It makes an index or a pointer that is out of bounds.");
        fault.places.push_back(place);
        stop(fault);
    }
    stop(view.region != nullptr ? bad_access(view, address, size, reads ? "read" : "write", place)
                                : no_array(address, place));
}

View checked_view(const Step& step, unsigned lane, std::uint64_t address, std::size_t size, bool writes) {
    const View view = view_of(step.frame, address);
    if (!view.holds(address, size) || address % size != 0 ||
        (writes && view.region->space >= Space::constant)) {
        stop_at(step, lane, view, address, size);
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
    return {&frame->variables, local_address(frame->depth, index), variable.size, variable.offset};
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
