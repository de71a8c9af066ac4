// The events of a launch. Each is for a whole warp or more, and comes after the deed unless it says
// otherwise.
#pragma once

#include <span>

#include "loader/instruction.hpp"

namespace warplab::emulator {

struct Block;
struct Grid;
struct Step;
struct Warp;

/// How the addresses lie within each aligned group of eight lanes. Only a whole warp in one array has a
/// shape.
enum class Shape : std::uint8_t {
    scattered,
    runs,     ///< Each lane's bytes follow those of the lane before.
    repeats,  ///< All eight have one address.
};

constexpr unsigned group_size = 8;

/// A load, a store or an atomic.
struct Access {
    /// The lanes that reach one array.
    struct Part {
        Region* region;
        Mask lanes;
    };

    Access(const Step& by, std::uint32_t bytes) : step(by), size(bytes) {}

    const Step& step;
    std::uint32_t size;  ///< The bytes of each lane.
    Shape shape = Shape::scattered;
    unsigned part_count = 0;
    alignas(32) Words offsets;  ///< Into each active lane's array.
    /// For each word of a write, the lanes that did not find their value there already.
    std::array<Mask, widest_access / word_size> changed;
    std::array<Part, warp_size> all_parts;

    [[nodiscard]] std::span<const Part> parts() const { return {all_parts.data(), part_count}; }

    /// From the first byte of these lanes to the last.
    [[nodiscard]] Extent extent(Mask lanes) const {
        std::uint32_t least = ~0U;
        std::uint32_t most = 0;
        const auto include = [&](unsigned first, unsigned last) {
            least = std::min(least, offsets[first]);
            most = std::max(most, offsets[last]);
        };
        if (shape != Shape::scattered && lanes == all_lanes) {
            for (unsigned lane = 0; lane < warp_size; lane += group_size)
                include(lane, lane + group_size - 1);
        } else {
            for_each_lane(lanes, [&](unsigned lane) { include(lane, lane); });
        }
        return {least, std::size_t{most} + size};
    }
};

class Observer {
public:
    virtual ~Observer() = default;

    /// These three events are so frequent that they go only to those who ask.
    [[nodiscard]] virtual bool wants_instructions() const { return false; }
    [[nodiscard]] virtual bool wants_accesses() const { return false; }
    [[nodiscard]] virtual bool wants_old_values() const { return false; }

    /// Some lanes have come through a straight run of code. A run always starts and ends at the same places.
    virtual void instructions(const Warp& /*warp*/, std::span<const Instruction> /*run*/, Mask /*lanes*/) {}
    virtual void access(const Access& /*access*/) {}
    /// Before a store or an atomic.
    virtual void write_begins(const Access& /*access*/) {}

    /// In place of `access`, before the program ends. The region is the one that it missed, or null.
    virtual void access_fails(const Step& /*step*/, const Region* /*region*/, std::size_t /*size*/) {}

    virtual void barrier(const Block& /*block*/) {}
    /// These lanes have waited for one another, in __syncwarp, a shuffle or a vote.
    virtual void warp_barrier(const Warp& /*warp*/, Mask /*lanes*/) {}
    virtual void fence(const Warp& /*warp*/) {}
    /// Some lanes commit their asynchronous copies, or wait for them.
    virtual void copy_group(const Step& /*step*/) {}

    virtual void block_begins(const Block& /*block*/) {}
    virtual void block_ends(const Block& /*block*/) {}

    virtual void launch_begins(const Grid& /*grid*/) {}
    /// Every few million instructions.
    virtual void launch_goes_on(const Grid& /*grid*/) {}
    /// The blocks' shared arrays still exist.
    virtual void launch_ends(const Grid& /*grid*/) {}
};

}  // namespace warplab::emulator
