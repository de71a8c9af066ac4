#include "observers/byte_fills.hpp"

#include <fmt/format.h>

namespace warplab::emulator {
namespace {

std::uint32_t word_of_bytes(int value) {
    return (static_cast<std::uint32_t>(value) & 0xFFU) * 0x0101'0101U;
}

/// Other bytes make the usual patterns: all zeros, all ones, a very large number, or a marker.
bool looks_like_a_number(int value) {
    const bool is_pattern = value == 0x3F || value == 0x55 || value == 0x5A;
    return value != 0 && value != -1 && value <= 100 && !is_pattern;
}

void warn_of_bytes(const Region& region, int value, const Operation& memset, std::vector<Place> places) {
    const std::uint32_t word = word_of_bytes(value);
    places.insert(places.begin(),
                  {.action = fmt::format("{} is given {}", memset.name, value), .frames = memset.frames});
    report({FindingKind::mismatch, memset.name + " fills bytes, not elements", std::move(places),
            fmt::format(
                "It stores {:#04x} in each byte of {{array}}. As an int that is {}, and as a float {:g}.",
                word & 0xFFU, static_cast<std::int32_t>(word), std::bit_cast<float>(word)),
            "Set the elements with a kernel, or copy them from the host.", subject_of(region)},
           Severity::warning);
}

}  // namespace

void ByteFills::note(const Region& region, int value, const Operation& memset) {
    doubtful_.erase(region.address);
    if (value >= -128 && value <= 255) {
        if (looks_like_a_number(value)) doubtful_[region.address] = {value, memset};
    } else if (word_of_bytes(value) != static_cast<std::uint32_t>(value)) {
        warn_of_bytes(region, value, memset, {});
    }
}

void ByteFills::access(const Access& access) {
    const Instruction& instruction = access.step.instruction;
    for (const Access::Part& part : access.parts()) {
        const auto entry = doubtful_.extract(part.region->address);
        if (!entry || instruction.op == Op::store || instruction.width < word_size) continue;
        const auto& [value, operation] = entry.mapped();
        const unsigned lane = first_lane(part.lanes);
        if (instruction.destinations.empty() ||
            access.step.frame.read(instruction.destinations[0]).low[lane] == word_of_bytes(value)) {
            warn_of_bytes(
                *part.region, value, operation,
                {access.step.place(lane, fmt::format("reads {} bytes as one number", instruction.width))});
        }
    }
}

}  // namespace warplab::emulator
