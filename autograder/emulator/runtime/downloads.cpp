#include "runtime/downloads.hpp"

#include <fmt/format.h>

#include "core/unset_reads.hpp"
#include "report/settings.hpp"

namespace warplab::emulator {
namespace {

/// The whole words of a copy that nothing stored to, apart from the padding of cudaMallocPitch.
struct Gaps {
    std::size_t bytes = 0;
    std::size_t first = 0;
    bool is_tail = true;        ///< Nothing that was written comes after the first.
    bool end_on_eights = true;  ///< Each is one word, and the second half of eight bytes.
};

Gaps find_gaps(const Region& region, const Fill& copy) {
    const Contents& contents = region.contents;
    Gaps gaps;
    for (std::size_t row = 0; row < copy.height; ++row) {
        const std::size_t start = copy.offset + row * copy.pitch;
        for (std::size_t word = (start + word_size - 1) / word_size;
             (word + 1) * word_size <= start + copy.width; ++word) {
            const std::size_t at = word * word_size;
            if (contents.defined(word) != 0 || contents.origin(word).source != 0) {
                gaps.is_tail = gaps.is_tail && gaps.bytes == 0;
            } else if (region.pitch == 0 || at % region.pitch < region.row_bytes) {
                if (gaps.bytes == 0) gaps.first = at;
                gaps.bytes += word_size;
                gaps.end_on_eights = gaps.end_on_eights && word % 2 == 1;
            }
        }
    }
    return gaps;
}

/// A struct has a whole word of padding only beside a member of eight bytes, or where it is aligned to 16.
bool is_struct_padding(const Gaps& gaps, const Fill& copy, const Writers& writers) {
    const bool has_mixed_members = (writers.widths & 8U) != 0 && (writers.widths & 7U) != 0;
    return gaps.end_on_eights &&
           (has_mixed_members || (gaps.bytes * 4 == copy.bytes() && gaps.first % 16 == 12));
}

/// The advice for a launch whose shape explains why the written part ends where it does. Otherwise the array
/// may just have room to spare.
std::optional<std::string> advice_for_tail(const Gaps& gaps, const Fill& copy, const Writers& writers,
                                           std::size_t width) {
    const std::size_t written = (gaps.first - copy.offset) / width;
    const std::size_t elements = copy.bytes() / width;
    const std::size_t threads = writers.blocks * writers.threads;
    if (writers.blocks > 1 && written == writers.threads && elements <= threads)
        return "Only one block's worth is written. Add blockIdx.x * blockDim.x to the index.";
    if (written != threads || writers.threads % warp_size != 0) return std::nullopt;
    return fmt::format(
        "The launch has {} threads for {} elements. Round the number of blocks up, so that they cover all.",
        threads, elements);
}

}  // namespace

void check_download(const Region& region, const Fill& copy, const Program& program) {
    // A harness names its arrays, and judges them itself.
    if (!region.contents.has_gaps() || !region.name.empty()) return;
    const Writers& writers = region.writers;
    const Gaps gaps = find_gaps(region, copy);
    if (gaps.bytes == 0 || is_struct_padding(gaps, copy, writers)) return;

    const std::size_t width = writers.widths != 0 ? std::bit_floor(writers.widths) : word_size;
    Fault fault{FindingKind::uninitialised,
                "Memory that nothing wrote is copied to the host",
                {host_place(copy.call + " reads it")},
                fmt::format("{} of the {} bytes were never written. The first is {{element}}, in {{array}}.",
                            gaps.bytes, copy.bytes()),
                "If the host uses those elements, write them too, or clear the array first with cudaMemset.",
                subject_of(region, static_cast<std::int64_t>(gaps.first), width)};
    bool is_likely = !gaps.is_tail;
    if (writers.store != 0) {
        fault.places.push_back(program.place_of(writers.store, "writes others"));
        // Atomics may have handed out the places, and then the launch's shape says nothing.
        const bool by_index = gaps.is_tail && !program.routine_of(writers.store).polls;
        if (const auto advice = by_index ? advice_for_tail(gaps, copy, writers, width) : std::nullopt) {
            fault.advice = *advice;
            is_likely = true;
        }
    } else if (blame_short_fill(fault, writers, region.size, gaps.first, width)) {
        is_likely = is_likely || writers.took_count_for_bytes(region.size, width);
    } else if (!writers.fill) {
        fault.advice =
            "No kernel has written to this array. Check that one is launched, and is given this pointer.";
        is_likely = true;
    }
    report(fault, is_likely && settings().strict_copies ? Severity::warning : Severity::suspicion);
}

}  // namespace warplab::emulator
