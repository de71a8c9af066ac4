#include "core/bad_access.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include "core/unset_reads.hpp"

namespace warplab::emulator {
namespace {

const char* name_of(Space space) {
    constexpr std::array names{"global", "shared", "local", "constant", "parameter"};
    return names.at(static_cast<std::size_t>(space));
}

Fault no_array(const Program& program, std::uint64_t address, const Place& place) {
    if (is_mapped_on_host(address)) {
        Fault fault{FindingKind::host_pointer,
                    "Host memory used in a kernel",
                    {place},
                    "",
                    "A kernel needs pointers from cudaMalloc. Copy the data there with cudaMemcpy first."};
        Dl_info file{};
        const bool is_static = dladdr(reinterpret_cast<void*>(address), &file) != 0;
        if (is_static && !program.variables.empty())
            fault.advice += " A __device__ array is used by its name, and not passed to the launch.";
        return fault;
    }
    const bool is_null = address < 1U << 20U;
    return {FindingKind::out_of_bounds,
            is_null ? "A null pointer is used" : "A pointer leads to no array",
            {place},
            fmt::format("The address is {:#x}.", address),
            is_null ? "Set the pointer with cudaMalloc before the launch."
                    : "Either the pointer was never set, or its index is off by a very large amount."};
}

/// An access outside an array, in numbers.
struct Overrun {
    const Launch& launch;
    const Block& block;
    std::int64_t thread;  ///< Within its block.
    std::int64_t offset;
    std::int64_t width;
    std::int64_t bytes;
    std::int64_t stride;  ///< From one thread's address to the next's. 0 if they share one, or it is alone.

    /// The bytes that each thread takes, as in `points[i * dims + d]`.
    [[nodiscard]] std::int64_t share() const { return stride > 0 && bytes % stride == 0 ? stride : width; }
    [[nodiscard]] std::int64_t item() const { return offset / share(); }
    [[nodiscard]] std::int64_t items() const { return bytes / share(); }
    [[nodiscard]] std::int64_t threads() const { return launch.threads(); }
    [[nodiscard]] std::int64_t all_threads() const {
        return static_cast<std::int64_t>(launch.blocks()) * threads();
    }
    [[nodiscard]] std::int64_t index_in_grid() const {
        return static_cast<std::int64_t>(block.number) * threads() + thread;
    }
};

std::int64_t stride_near(const Step& step, unsigned lane) {
    for (const unsigned lower : {lane, lane - 1}) {
        if (lower < warp_size - 1 && (step.active >> lower & 3U) == 3U)
            return static_cast<std::int64_t>(address_of(step, lower + 1) - address_of(step, lower));
    }
    return 0;
}

/// For a thread that has an element of its own, at index `own`, and reaches a little to one side of it.
std::optional<std::string> neighbour_advice(const Overrun& run, std::int64_t own) {
    constexpr std::int64_t farthest = 8;
    const std::int64_t distance = run.offset / run.width - own;
    const bool in_step = run.stride == run.width || run.stride == 0;
    if (!in_step || own >= run.bytes / run.width || distance == 0 || std::abs(distance) > farthest)
        return std::nullopt;
    return fmt::format(
        "This thread's own index is {}, and it reaches {} {} that. At the edge there is no such "
        "neighbour, so check the neighbour's index too.",
        own, std::abs(distance), distance < 0 ? "below" : "above");
}

std::string advice_from_index(const Overrun& run) {
    if (run.offset < 0)
        return "The index is negative. Check it against 0, and against overflow if it is a product.";
    if (run.offset / run.width != run.bytes / run.width || run.bytes < run.width)
        return "Compare how the index is computed with the array's size.";
    return fmt::format(
        "That is one past the end: the last index is {}. Check the limit of the loop or the "
        "condition, and the array's size.",
        run.bytes / run.width - 1);
}

bool was_sized_in_elements(const Overrun& run) {
    if (run.width == 1 || run.offset < 0 || run.offset / run.width >= run.bytes + run.threads()) return false;
    if (run.launch.has_argument(static_cast<std::uint64_t>(run.bytes / run.width)) &&
        run.bytes % run.width == 0)
        return false;
    const std::int64_t spare = run.all_threads() - run.bytes;
    return run.launch.has_argument(static_cast<std::uint64_t>(run.bytes)) || spare == 0 ||
           (run.launch.blocks() > 1 && spare > 0 && spare < run.threads());
}

std::string global_advice(const Overrun& run, bool allocated_by_program) {
    if (allocated_by_program && was_sized_in_elements(run))
        return "An allocation's size is in bytes. Multiply the number of elements by their sizeof.";
    if (run.offset >= 0 && run.item() == run.index_in_grid()) {
        if (run.all_threads() - run.items() < run.threads())
            return "The last block has threads to spare. Check that the index is below the count before it "
                   "is used.";
        return fmt::format(
            "Each of the launch's {} threads takes its own place in the array, which has only {}. "
            "Compute the grid and the allocation from the same count, and check the index against it.",
            run.all_threads(), run.items());
    }
    if (const auto advice = neighbour_advice(run, run.index_in_grid())) return *advice;
    const Launch& launch = run.launch;
    const bool at_edge = run.block.place[0] + 1 == launch.grid[0] || run.block.place[1] + 1 == launch.grid[1];
    const bool is_plane = launch.block[1] > 1 || launch.grid[1] > 1;
    if (is_plane && at_edge && run.offset >= 0 && run.offset / run.width < run.all_threads()) {
        return fmt::format(
            "The grid has {} threads for {} elements, and this block lies at its edge. Check x and y, "
            "each against its own limit.",
            run.all_threads(), run.bytes / run.width);
    }
    return advice_from_index(run);
}

std::string shared_advice(const Overrun& run, bool is_dynamic) {
    if (is_dynamic && run.bytes == 0)
        return "An extern __shared__ array gets its size, in bytes, from the launch's third argument. Give "
               "one.";
    if (run.block.number > 0 && run.item() == run.index_in_grid())
        return "Each block has a shared array of its own. Index it by threadIdx, not by the index in the "
               "grid.";
    if (is_dynamic && run.offset >= 0 && run.width > 1 && run.bytes == run.threads())
        return "The launch's third argument is in bytes. Multiply the number of elements by their sizeof.";
    if (run.offset >= 0 && run.item() == run.thread) {
        return fmt::format(
            "Each of the block's {} threads takes its own place in the array, which has only {}. "
            "Size both from one constant.",
            run.threads(), run.items());
    }
    if (const auto advice = neighbour_advice(run, run.thread)) return *advice;
    return advice_from_index(run) +
           (is_dynamic ? " The launch's third argument sets that size, in bytes." : "");
}

Fault outside_array(const Step& step, unsigned lane, const View& view, Fault fault) {
    const Region& region = *view.region;
    Subject& subject = *fault.subject;
    subject.stride = stride_near(step, lane);
    subject.threads = step.grid().launch.block[0];
    const Overrun run{step.grid().launch,
                      *step.frame.block,
                      step.warp().first_thread % threads_per_block + lane,
                      subject.offset,
                      static_cast<std::int64_t>(subject.width),
                      static_cast<std::int64_t>(view.size),
                      subject.stride};
    fault.detail = fmt::format("That is {{element}}, outside {{array}}: room for {} of {} byte{} each.",
                               run.bytes / run.width, run.width, run.width == 1 ? "" : "s");
    if (region.space == Space::shared) {
        fault.advice = shared_advice(run, region.address == address_map::shared_address(dynamic_shared));
    } else if (region.space == Space::global) {
        fault.advice = global_advice(run, region.name.empty());
    } else {
        fault.advice = advice_from_index(run);
    }
    if (!region.allocated_at.empty())
        fault.places.push_back({.action = "allocated here", .frames = region.allocated_at});
    return fault;
}

}  // namespace

void stop_bad_access(const Step& step, unsigned lane, const View& view, std::uint64_t address,
                     std::size_t size) {
    const Grid& grid = step.grid();
    grid.tell(&Observer::access_fails, step, view.region, size);
    const bool reads = step.instruction.op != Op::store && step.instruction.op != Op::atomic;
    const Place place = step.place(lane, reads ? "reads" : "writes");
    const Garbage base = step.frame.garbage_in(step.instruction.base);
    if ((base.lanes & lane_bit(lane)) != 0) {
        Fault fault = garbage_fault(grid.program, grid.memory, base.source_or(step.instruction.id),
                                    "It makes an index or a pointer that is out of bounds.");
        fault.places.push_back(place);
        stop(fault);
    }
    if (view.region == nullptr) stop(no_array(grid.program, address, place));

    const Region& region = *view.region;
    const std::string where = fmt::format("{} in {} memory", reads ? "read" : "write", name_of(region.space));
    Subject subject = subject_of(region, static_cast<std::int64_t>(address - view.address), size);
    if (region.space == Space::local) subject.bytes = view.size;
    if (region.freed) {
        stop({FindingKind::out_of_bounds,
              "Memory is used after it was freed",
              {place, {.action = "freed here", .frames = region.freed_at}},
              "It was {array}.",
              "Free an array only after the last launch that uses it.",
              subject});
    }
    if (!view.holds(address, size))
        stop(outside_array(step, lane, view,
                           {FindingKind::out_of_bounds, "Out-of-bounds " + where, {place}, "", "", subject}));
    if (address % size == 0)
        stop({FindingKind::out_of_bounds, "A " + where, {place}, "Kernels can only read it."});
    stop({FindingKind::misaligned,
          "Misaligned " + where,
          {place},
          fmt::format("An access of {} bytes starts at byte {} of {{array}}.", size, subject.offset),
          fmt::format("Cast a pointer to a type of {0} bytes only where its address is a multiple of {0}.",
                      size),
          subject});
}

}  // namespace warplab::emulator
