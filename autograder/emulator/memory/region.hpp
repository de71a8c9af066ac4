// One array that kernels can reach.
#pragma once

#include <algorithm>
#include <limits>
#include <string>
#include <vector>

#include "memory/contents.hpp"
#include "memory/writers.hpp"
#include "parser/syntax.hpp"
#include "report/fault.hpp"

namespace warplab::emulator {

struct Extent {
    std::size_t begin = std::numeric_limits<std::size_t>::max();
    std::size_t end = 0;

    [[nodiscard]] bool empty() const { return begin >= end; }
    [[nodiscard]] bool overlaps(const Extent& other) const { return begin < other.end && other.begin < end; }
    void include(const Extent& other) {
        begin = std::min(begin, other.begin);
        end = std::max(end, other.end);
    }
};

/// What an observer remembers of one array. It ends with the array.
struct Notes {
    virtual ~Notes() = default;
};

inline std::size_t kinds_of_notes = 0;

template <class Kind>
inline const std::size_t notes_index = kinds_of_notes++;

struct Region {
    std::uint64_t address = 0;  ///< As the program sees it.
    std::size_t size = 0;
    std::byte* data = nullptr;  ///< As the emulator sees it.
    Space space = Space::global;
    bool on_host = false;  ///< Pinned or managed: the host can follow `address` too.
    bool freed = false;
    Contents contents;
    mutable std::vector<std::unique_ptr<Notes>> notes;

    std::string name;  ///< For messages. It is empty for an allocation that nobody has named.
    Zeroed<std::byte> storage;
    Frames allocated_at;
    std::vector<Frames>
        allocated_after;  ///< The allocations just before it, from just before it in the code.
    Frames freed_at;
    Writers writers;
    std::size_t row_bytes = 0;  ///< The width that cudaMallocPitch was given, or 0.
    std::size_t pitch = 0;

    [[nodiscard]] bool holds(std::uint64_t start, std::size_t count) const {
        return start - address <= size && count <= size - (start - address) && !freed;
    }

    /// The notes of this kind, which are made from the region on first use.
    template <class Kind>
    Kind& noted() const {
        const std::size_t index = notes_index<Kind>;
        if (index >= notes.size() || !notes[index]) [[unlikely]] {
            notes.resize(kinds_of_notes);
            notes[index] = std::make_unique<Kind>(*this);
        }
        return static_cast<Kind&>(*notes[index]);
    }
};

}  // namespace warplab::emulator
