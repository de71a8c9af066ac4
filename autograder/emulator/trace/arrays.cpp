#include "trace/arrays.hpp"

#include <fmt/format.h>

#include "core/addressing.hpp"
#include "observers/traffic.hpp"

namespace warplab::emulator {
namespace {

std::size_t page_size(const Region& region) {
    constexpr std::size_t largest_whole = 8192;
    return region.size <= largest_whole ? largest_whole : 256;
}

std::size_t owner_of(const Step& step, const Region& region) {
    return region.space == Space::shared ? step.frame.block->number : 0;
}

/// Two digits for each byte, or "??" if nothing has written it.
void append_hex(std::string& text, const Region& region, std::size_t offset, std::size_t size) {
    constexpr std::string_view digits = "0123456789abcdef";
    for (std::size_t at = offset; at < offset + size; ++at) {
        const bool is_set = !region.contents.has_gaps() ||
                            (region.contents.defined(at / word_size) & bytes_in_word(at, 1)) != 0;
        const auto byte = std::to_integer<unsigned>(region.data[at]);
        text += is_set ? digits[byte / 16] : '?';
        text += is_set ? digits[byte % 16] : '?';
    }
}

}  // namespace

std::size_t TracedArrays::index_of(const Region& region, const Instruction& user) {
    const auto [entry, is_new] = indices_.emplace(region.address, arrays.size());
    if (is_new) {
        arrays.push_back({{"subject", to_json(subject_of(region))},
                          {"address", region.address},
                          {"pitch", region.pitch},
                          {"space", region.space == Space::shared   ? "shared"
                                    : region.space == Space::global ? "global"
                                                                    : "constant"}});
    }
    // Floats may be moved as plain bits, but nothing else is ever read as a float.
    if (is_new || user.type == 'f') {
        const char* family = user.type == 'f' ? "float" : user.width == 1 ? "uint" : "int";
        arrays[entry->second]["type"] = fmt::format("{}{}", family, 8 * user.width);
    }
    return entry->second;
}

void TracedArrays::reveal_at(const Step& step, const Region& region, std::size_t offset) {
    const std::size_t page = offset / page_size(region);
    if (!revealed_.emplace(region.address, owner_of(step, region), page).second) return;
    const std::size_t start = page * page_size(region);
    std::string bytes;
    append_hex(bytes, region, start, std::min(page_size(region), region.size - start));
    weight += 60 + bytes.size();
    Json piece{{"array", index_of(region, step.instruction)}, {"offset", start}, {"bytes", std::move(bytes)}};
    if (region.space == Space::shared) piece["block"] = owner_of(step, region);
    contents.push_back(std::move(piece));
}

void TracedArrays::reveal(const Access& access, const Access::Part& part) {
    for_each_lane(part.lanes,
                  [&](unsigned lane) { reveal_at(access.step, *part.region, access.offsets[lane]); });
}

bool TracedArrays::shows(const Access& access, const Access::Part& part) const {
    const Region& region = *part.region;
    bool shown = false;
    for_each_lane(indices_.contains(region.address) ? part.lanes : 0, [&](unsigned lane) {
        shown = shown || revealed_.contains({region.address, owner_of(access.step, region),
                                             access.offsets[lane] / page_size(region)});
    });
    return shown;
}

Json& TracedArrays::begin_access(const Step& step, const Region& region, Mask lanes, std::size_t size) {
    const Op op = step.instruction.op;
    weight += 130 + 6 * static_cast<std::size_t>(std::popcount(lanes));
    return accesses.emplace_back(Json{{"array", index_of(region, step.instruction)},
                                      {"kind", op == Op::store    ? "write"
                                               : op == Op::atomic ? "atomic"
                                                                  : "read"},
                                      {"block", step.frame.block->number},
                                      {"warp", step.warp().first_thread % threads_per_block / warp_size},
                                      {"lanes", lanes},
                                      {"size", size}});
}

void TracedArrays::add(const Access& access, const Access::Part& part, bool with_values) {
    const Region& region = *part.region;
    std::vector<std::uint32_t> offsets;
    std::string bytes;
    for_each_lane(part.lanes, [&](unsigned lane) {
        offsets.push_back(access.offsets[lane]);
        if (with_values) append_hex(bytes, region, access.offsets[lane], access.size);
    });
    Json& entry = begin_access(access.step, region, part.lanes, access.size);
    entry["offsets"] = offsets;
    weight += bytes.size();
    if (with_values) entry["bytes"] = std::move(bytes);
    if (region.space == Space::constant) return;
    const Traffic traffic = TrafficMemo().traffic_of(access);
    if (region.space == Space::shared) {
        entry["conflicts"] = traffic.bank_conflicts;
    } else {
        entry["sectors"] = traffic.sectors;
        entry["needed"] = traffic.needed_sectors;
    }
}

void TracedArrays::add_failed(const Step& step, const Region& region, std::size_t size) {
    std::vector<std::int64_t> offsets;
    for_each_lane(step.active, [&](unsigned lane) {
        offsets.push_back(static_cast<std::int64_t>(address_of(step, lane) - region.address));
        const auto last = static_cast<std::int64_t>(region.size) - 1;
        if (!region.freed && last >= 0)
            reveal_at(step, region,
                      static_cast<std::size_t>(std::clamp<std::int64_t>(offsets.back(), 0, last)));
    });
    begin_access(step, region, step.active, size).update({{"offsets", offsets}, {"failed", true}});
}

}  // namespace warplab::emulator
