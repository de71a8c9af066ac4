// What the race checker remembers of one array.
#pragma once

#include "loader/instruction.hpp"
#include "streams/timeline.hpp"

namespace warplab::emulator {

/// One thread's access to a word.
struct Stamp {
    Time time;
    std::uint32_t thread;
    InstructionId instruction : 24;
    std::uint32_t bytes : 4;  ///< Which of the word's.
    AccessKind kind : 3;
    bool duplicated : 1;  ///< Several threads stored this same value.

    [[nodiscard]] bool synchronises() const { return kind >= AccessKind::signal; }
    [[nodiscard]] bool invites_a_peek() const {
        return kind == AccessKind::flag || kind == AccessKind::idempotent;
    }
    [[nodiscard]] const char* verb(bool writes) const {
        return kind >= AccessKind::update ? "updates" : writes ? "writes" : "reads";
    }
};

/// The last write, and two of the reads since. The reads are by different threads.
struct History {
    Stamp write;
    std::array<Stamp, 2> reads;
};

constexpr std::size_t sector_size = 32;
constexpr std::size_t sector_words = sector_size / word_size;

/// A warp's read that has not been stamped yet.
struct PendingRead {
    Words offsets;
    Stamp stamp;
    Mask lanes;
    std::uint32_t size;
};

/// The bytes that a copy, a memset or a kernel that only reads them has used. No thread is known.
struct RangeUse {
    Extent extent;
    Time time = 0;
    bool writes = false;
};

/// While threads in a row take a global sector's bytes in a row, three stamps stand for all its words. Each
/// names the first thread, and its `bytes` is the logarithm of each thread's share. Any other access splits
/// the sector into a history for each word, which takes eight times the room.
class ArrayHistory : public Notes {
public:
    enum Role : std::size_t { write, first_read, second_read };

    explicit ArrayHistory(const Region& region);

    [[nodiscard]] bool is_split(std::size_t sector) const { return split_ && split_[sector] != 0; }

    [[nodiscard]] Stamp sector_stamp(Role role, std::size_t sector) const {
        return sectors_[role] ? sectors_[role][sector] : Stamp{};
    }

    void stamp_sector(Role role, std::size_t sector, const Stamp& stamp) {
        if (!sectors_[role]) sectors_[role] = Zeroed<Stamp>(sector_count_);
        sectors_[role][sector] = stamp;
    }

    /// Of a global array. It splits the word's sector.
    History& word(std::size_t index) {
        if (!is_split(index / sector_words)) split(index / sector_words);
        return split_word(index);
    }

    /// A copy of a word's history, whatever form it is in.
    [[nodiscard]] History look_at(std::size_t index) const;

    Zeroed<History> shared_words;  ///< A shared array is small, and always has these.
                                   /// A shared array's reads since a barrier matter only if a write follows
                                   /// before the next, which is rare.
    std::vector<PendingRead> pending_reads;
    Time latest_write = 0;  ///< By a thread.
    Time latest_stamp = 0;
    std::vector<RangeUse> ranges;  ///< Of the operations that the host may not have waited for.
    std::size_t ranges_kept = 0;   ///< How many were left when those were last sorted out.
    std::vector<bool> swapped;     ///< The words that atomicCAS has reached. Empty while there is none.
    Extent kernel_writes;          ///< In host memory: since the runtime last cleared this.

    // These hold for the operation that last reached it.
    Time operation = 0;
    bool only_read = false;         ///< The kernel's reads are then one range, the last of `ranges`.
    std::vector<RangeUse> hazards;  ///< Those of `ranges` that nothing orders before it.

private:
    static constexpr std::size_t page_sectors = 128;

    [[gnu::noinline]] void split(std::size_t sector);

    [[nodiscard]] History& split_word(std::size_t index) const {
        const std::size_t place = split_[index / sector_words] - 1;
        return pages_[place / page_sectors][place % page_sectors * sector_words + index % sector_words];
    }

    std::size_t sector_count_;
    std::array<Zeroed<Stamp>, 3> sectors_;
    Zeroed<std::uint32_t> split_;  ///< For each sector, its place among the split ones from 1, or 0.
    std::uint32_t split_count_ = 0;
    std::vector<Zeroed<History>> pages_;
};

}  // namespace warplab::emulator
