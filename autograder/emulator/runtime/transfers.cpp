#include "runtime/transfers.hpp"

#include <fmt/format.h>

#include "core/unset_reads.hpp"
#include "observers/stream_order.hpp"
#include "runtime/device.hpp"

namespace warplab::emulator {
namespace {

void check_order(const Side& side, std::size_t size, bool writes, const Timeline& timeline) {
    if (side.region != nullptr && settings().checks == Checks::all)
        use_range(*side.region, {side.offset(), side.offset() + size}, writes, timeline);
}

/// The first garbage that a kernel has stored. Some that was computed with is preferred.
std::optional<Origin> find_garbage(const Region& region, std::size_t offset, std::size_t size) {
    std::optional<Origin> found;
    const Contents& contents = region.contents;
    for (std::size_t at = offset; contents.has_origins() && at < offset + size;) {
        const std::size_t count = std::min(word_size - at % word_size, offset + size - at);
        const Origin origin = contents.origin(at / word_size);
        const bool better = !found || (origin.computed && !found->computed);
        if (origin.source != 0 && (bytes_in_word(at, count) & ~contents.defined(at / word_size)) != 0 &&
            better)
            found = origin;
        at += count;
    }
    return found;
}

void copy_contents(const Side& to, const Side& from, std::size_t words) {
    const std::size_t target = to.offset() / word_size;
    const std::size_t source = from.offset() / word_size;
    for (std::size_t done = 0; done < words; ++done) {
        const std::size_t i = target > source ? words - 1 - done : done;  // The two may overlap.
        to.region->contents.copy_word(target + i, from.region->contents, source + i);
    }
}

}  // namespace

void copy_bytes(const Side& to, const Side& from, std::size_t size, const Device& device) {
    if (size == 0) return;
    check_order(from, size, false, device.timeline);
    check_order(to, size, true, device.timeline);
    const bool has_gaps = from.region != nullptr && from.region->contents.has_gaps();
    if (has_gaps && to.region != nullptr && to.region->contents.is_tracked() &&
        (to.offset() | from.offset() | size) % word_size == 0) {
        copy_contents(to, from, size / word_size);
    } else {
        if (const auto garbage = has_gaps ? find_garbage(*from.region, from.offset(), size) : std::nullopt) {
            report(garbage_fault(device.program(), device.memory, garbage->source,
                                 "A result that leaves the kernel depends on it."),
                   garbage->computed && settings().strict_copies ? Severity::error : Severity::suspicion);
        }
        if (to.region != nullptr) to.region->contents.define_bytes(to.offset(), size);
    }
    std::memmove(to.data, from.data, size);
}

void fill_bytes(const Side& to, std::byte value, std::size_t size, const Timeline& timeline) {
    check_order(to, size, true, timeline);
    to.region->contents.define_bytes(to.offset(), size);
    std::fill_n(to.data, size, value);
}

void require_defined(const Region& region, const Device& device) {
    if (const auto garbage = find_garbage(region, 0, region.size))
        stop(garbage_fault(device.program(), device.memory, garbage->source,
                           fmt::format("The output {} depends on it.", region.name)));
}

}  // namespace warplab::emulator
