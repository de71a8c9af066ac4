#include "worker/arena.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>

#include <algorithm>

#include "lesson/poison.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

constexpr std::size_t alignment = 4096;
constexpr std::size_t chunk = std::size_t{1} << 20U;

using Bytes = std::span<const std::byte>;

protocol::Name to_name(const std::string& text) {
    protocol::Name name{};
    if (text.size() >= name.size()) throw MachineError("the argument name " + text + " is too long");
    text.copy(name.data(), text.size());
    return name;
}

void copy_bytes(Bytes from, std::byte* to) {
#pragma omp parallel for if (from.size() > chunk)
    for (std::size_t first = 0; first < from.size(); first += chunk) {
        std::memcpy(to + first, &from[first], std::min(chunk, from.size() - first));
    }
}

std::optional<std::size_t> first_difference(Bytes a, Bytes b) {
    std::size_t start = a.size();
#pragma omp parallel for if (a.size() > chunk) reduction(min : start)
    for (std::size_t first = 0; first < a.size(); first += chunk) {
        if (std::memcmp(&a[first], &b[first], std::min(chunk, a.size() - first)) != 0)
            start = std::min(start, first);
    }
    while (start < a.size() && a[start] == b[start]) ++start;
    return start < a.size() ? std::optional(start) : std::nullopt;
}

/// The first byte from `begin` to `end` that is no longer poison.
std::optional<std::size_t> first_written(Bytes region, std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
        constexpr std::size_t word = sizeof poison_bits;
        while (i % word == 0 && i + word < end && std::memcmp(&region[i], &poison_bits, word) == 0) i += word;
        if (!is_poison(region, i)) return i;
    }
    return std::nullopt;
}

/// A thread without a guard writes just past the end, and its neighbours go on from there.
std::string overrun_advice(Bytes bytes, std::size_t end, std::size_t first_stray, std::size_t width) {
    std::size_t gap = end;
    while (gap + width <= bytes.size() && first_written(bytes, gap, gap + width)) gap += width;
    if (first_stray < gap && !first_written(bytes, gap, bytes.size()))
        return "The last block usually has threads to spare. Does each thread check its index?";
    return "The stray writes do not simply run on from the end. Check how the index is computed.";
}

const Values& values_of(const Buffer& buffer) {
    return buffer.given ? *buffer.given : buffer.returned.value();
}

}  // namespace

Arena::Arena()
    : file_(system_call(memfd_create("warplab", MFD_CLOEXEC | MFD_ALLOW_SEALING), "share memory")) {
    // A worker that shrank the file would make the grader fault on its own mapping.
    system_call(fcntl(file_.get(), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_SEAL), "seal shared memory");
}

Arena::~Arena() {
    if (!memory_.empty()) munmap(memory_.data(), memory_.size());
}

void Arena::grow_to(std::size_t size) {
    if (size <= memory_.size()) return;
    system_call(fallocate(file_.get(), 0, 0, static_cast<off_t>(size)), "make room for the arrays");
    void* mapped = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE, file_.get(), 0);
    system_call(mapped == MAP_FAILED ? -1 : 0, "map the arrays");
    if (!memory_.empty()) munmap(memory_.data(), memory_.size());
    memory_ = {static_cast<std::byte*>(mapped), size};
}

protocol::Request Arena::lay_out(const Call& call, std::size_t guard) {
    protocol::Request layout{};
    for (const auto& [name, value] : call.scalars)
        layout.scalars.at(layout.scalar_count++) = {to_name(name), value};
    std::size_t end = 0;
    for (const Buffer& buffer : call.buffers) {
        const protocol::Region region{to_name(buffer.name),
                                      buffer.place,
                                      buffer.given.has_value(),
                                      end,
                                      bytes_of(values_of(buffer)).size(),
                                      guard};
        layout.regions.at(layout.region_count++) = region;
        end += (region.extent() / alignment + 1) * alignment;
    }
    grow_to(std::max(end, alignment));
    layout.arena_size = memory_.size();

    for (std::size_t i = 0; i < call.buffers.size(); ++i) {
        const protocol::Region& region = layout.regions[i];
        const auto bytes = memory_.subspan(region.offset, region.extent());
        if (!region.has_input) {
            poison(bytes);
            continue;
        }
        poison(bytes.first(guard));
        poison(bytes.subspan(guard + region.size / sizeof poison_bits * sizeof poison_bits));
        copy_bytes(bytes_of(*call.buffers[i].given), bytes.data() + guard);
    }
    return layout;
}

void Arena::read_outputs(const protocol::Request& layout, Call& call) const {
    for (std::size_t i = 0; i < call.buffers.size(); ++i) {
        const protocol::Region& region = layout.regions[i];
        if (auto& returned = call.buffers[i].returned) {
            copy_bytes(memory_.subspan(region.offset + region.guard, region.size),
                       bytes_of(*returned).data());
        }
    }
}

std::optional<Finding> Arena::find_damage(const protocol::Request& layout, const Call& call) const {
    for (std::size_t i = 0; i < call.buffers.size(); ++i) {
        const protocol::Region& region = layout.regions[i];
        const Buffer& buffer = call.buffers[i];
        const Bytes bytes = memory_.subspan(region.offset, region.extent());
        const std::size_t count = count_of(values_of(buffer));
        const std::size_t width = count > 0 ? region.size / count : 1;
        const std::string size = fmt::format("{} has {}", buffer.name, counted(count, "element"));

        if (const auto at = first_written(bytes, region.guard + region.size, bytes.size())) {
            return Finding{.kind = FindingKind::out_of_bounds,
                           .title = "Write past the end of an array",
                           .detail = fmt::format("{}, and {}[{}] was written.", size, buffer.name,
                                                 (*at - region.guard) / width),
                           .advice = overrun_advice(bytes, region.guard + region.size, *at, width)};
        }
        if (first_written(bytes, 0, region.guard)) {
            return Finding{.kind = FindingKind::out_of_bounds,
                           .title = "Write before the start of an array",
                           .detail = fmt::format("Something was stored before {}[0].", buffer.name),
                           .advice = "Can an index become negative?"};
        }
        if (buffer.returned) continue;
        if (const auto at =
                first_difference(bytes.subspan(region.guard, region.size), bytes_of(*buffer.given))) {
            return Finding{
                .kind = FindingKind::changed_input,
                .title = "An input was changed",
                .detail = fmt::format("{}[{}] came back with another value.", buffer.name, *at / width),
                .advice =
                    "Inputs belong to the caller. Keep intermediate values in variables, or in "
                    "memory that you allocate."};
        }
    }
    return std::nullopt;
}

}  // namespace warplab
