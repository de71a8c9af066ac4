// Where each kind of memory lies. All pointers are generic, so converting between spaces changes nothing.
// Each array sits in the middle of a slot of its own, which is how an index that is too large or negative is
// traced.
#pragma once

#include <cstdint>

namespace warplab::emulator::address_map {

/// Shared arrays lie below 2^32, because PTX may hold their addresses in 32 bits.
constexpr std::uint64_t shared_base = 0xC000'0000;
constexpr std::uint64_t variable_slot = std::uint64_t{1} << 20U;
constexpr std::uint64_t most_variables = 1024;

constexpr std::uint64_t local_base = 0x0E00'0000'0000;
constexpr std::uint64_t most_frame_variables = 4096;
constexpr std::uint64_t frame_slot = variable_slot * most_frame_variables;
constexpr std::uint64_t most_frames = 256;

constexpr std::uint64_t function_base = 0x0F00'0000'0000;

constexpr std::uint64_t global_base = 0x1000'0000'0000;
constexpr std::uint64_t global_slot = std::uint64_t{1} << 32U;
constexpr std::uint64_t global_slots = 16384;
constexpr std::uint64_t global_margin = global_slot / 4;

constexpr std::uint64_t shared_address(std::uint64_t variable) {
    return shared_base + variable * variable_slot + variable_slot / 2;
}

constexpr std::uint64_t local_address(std::uint64_t depth, std::uint64_t variable) {
    return local_base + depth * frame_slot + variable * variable_slot + variable_slot / 4;
}

constexpr bool is_shared(std::uint64_t address) {
    return address - shared_base < most_variables * variable_slot;
}

constexpr bool is_local(std::uint64_t address) {
    return address - local_base < most_frames * frame_slot;
}

}  // namespace warplab::emulator::address_map
