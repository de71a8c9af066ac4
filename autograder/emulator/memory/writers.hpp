// Who has written to an array that still has gaps, which is what explains a gap.
#pragma once

#include <optional>
#include <string>

#include "memory/contents.hpp"
#include "report/fault.hpp"

namespace warplab::emulator {

/// A copy or a memset: `height` rows of `width` bytes, which lie `pitch` apart.
struct Fill {
    std::string call;
    Frames frames;
    std::size_t offset = 0;
    std::size_t width = 0;
    std::size_t height = 1;
    std::size_t pitch = 0;

    [[nodiscard]] std::size_t bytes() const { return width * height; }

    /// Whether a byte lies in one of the rows, or in the padding after one.
    [[nodiscard]] bool spans(std::size_t at) const { return at >= offset && (at - offset) / pitch < height; }
    [[nodiscard]] bool covers(std::size_t at) const { return spans(at) && (at - offset) % pitch < width; }
};

struct Writers {
    std::optional<Fill> fill;  ///< The host's last.
    std::size_t fills = 0;

    // Of the kernels' last store.
    InstructionId store = 0;
    std::size_t blocks = 0;
    unsigned threads = 0;

    unsigned widths = 0;  ///< The bytes of each element that was ever stored, ORed together.

    /// Whether the host filled as many bytes as an array of this size has elements.
    [[nodiscard]] bool took_count_for_bytes(std::size_t size, std::size_t element) const {
        return fill && element > 1 && fill->offset == 0 && fill->bytes() * element == size;
    }
};

}  // namespace warplab::emulator
