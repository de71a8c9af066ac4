// Follows global memory through two simple caches. L1 holds a block's most recent lines. L2 holds what
// neighbouring blocks use, and small arrays from one launch to the next.
#pragma once

#include <unordered_map>

#include "core/state.hpp"
#include "model/load.hpp"

namespace warplab::emulator {

/// The 128-byte lines that some lanes of an access reach.
struct Lines {
    struct Line {
        std::uint32_t number;
        std::uint32_t sectors;  ///< A bit for each of its four.
    };

    Lines(const Access& access, Mask lanes);

    std::array<Line, 2 * warp_size> lines;
    unsigned count = 0;
};

class Caches {
public:
    explicit Caches(const Rates& rates) : rates_(rates) {}

    struct Service {
        unsigned turns = 0;  ///< At the L1 cache.
        bool missed = false;
    };

    void begin_launch(const Residency& residency);
    void begin_block(const Block& block);
    Service serve(const Access& access, const Access::Part& part);
    void end_block(const Block& block);

    /// `scale` is the launch's blocks over those that ran.
    MemoryLoad end_launch(double scale, int multiprocessors);

    /// For a copy or a fill. It returns whether the L2 cache holds the bytes.
    bool pass_through(const Region& region, double bytes);

    void flush() { flow_ += rates_.l2_share; }

private:
    struct Entry {
        std::uint64_t line = 0;
        std::uint32_t block = 0;
        std::uint32_t age = 0;  ///< Its block's count of new lines when it was last used.
        std::uint8_t read = 0;  ///< Sectors.
        std::uint8_t written = 0;
    };

    struct Resident {
        std::uint32_t serial = 0;
        std::uint32_t new_lines = 0;
        std::vector<Extent> extents;  ///< As `arrays_` are ordered.
    };

    /// What left the L1 cache.
    struct Traffic {
        double sectors = 0;
        double lines = 0;
        double new_bytes = 0;  ///< Those that the block had not used lately, as device memory moves them.
        double new_lines = 0;
    };

    struct Array {
        const Region* region = nullptr;
        Traffic reads;
        Traffic writes;
        double stored_bytes = 0;
        Extent extent;
        double spans = 0;  ///< The extents of single blocks, added up.
        double blocks = 0;

        [[nodiscard]] double footprint(double scale) const;
    };

    struct Queue {
        double turns = 0;
        std::uint32_t first_block = 0;
        bool is_shared = false;  ///< Between blocks.

        void add(unsigned more, std::uint32_t block) {
            if (turns == 0) first_block = block;
            turns += more;
            is_shared = is_shared || block != first_block;
        }
    };

    Entry& entry_for(std::uint64_t line, Resident& block);
    void queue_atomics(const Access& access, const Access::Part& part, const Resident& block);
    void add_memory_traffic(const Array& array, double scale, double footprint, MemoryLoad& load) const;

    const Rates& rates_;
    std::vector<Entry> entries_ = std::vector<Entry>(1U << 16U);
    std::vector<Resident> residents_;  ///< By slot.
    std::uint32_t blocks_ = 0;
    std::uint32_t l1_lines_ = 0;
    std::vector<Array> arrays_;
    std::unordered_map<std::uint64_t, Queue> slices_;  ///< L2 serves each 512 bytes from one of its slices.
    std::unordered_map<std::uint64_t, Queue> float_sectors_;
    double atomic_sectors_ = 0;
    double flow_ = 0;  ///< All bytes that have gone through L2.
};

}  // namespace warplab::emulator
