// Which bytes of an array the program has written, and where the garbage in the others came from.
#pragma once

#include <cstdint>
#include <cstring>

#include "memory/zeroed.hpp"

namespace warplab::emulator {

/// An instruction's number in the program. 0 is none: the host.
using InstructionId = std::uint32_t;

constexpr std::size_t word_size = 4;
constexpr unsigned whole_word = 0xF;

/// The bytes of its word that an access of under four bytes touches; all of them for a wider one.
constexpr unsigned bytes_in_word(std::size_t offset, std::size_t width) {
    return width >= word_size ? whole_word : ((1U << width) - 1) << (offset % word_size);
}

struct Origin {
    InstructionId source : 24;  ///< The instruction that first read the garbage. 0 if no kernel stored any.
    bool computed : 1;          ///< It went through arithmetic, so it is not just a struct's padding.
};

class Contents {
public:
    /// Everything counts as written, whatever is stored.
    Contents() = default;

    /// Nothing is written yet.
    explicit Contents(std::size_t bytes);

    [[nodiscard]] bool is_tracked() const { return static_cast<bool>(defined_); }

    /// While this is false, a load has nothing to ask and a store of a good value nothing to tell.
    [[nodiscard]] bool has_gaps() const { return gaps_ > 0; }

    /// One bit for each byte of the word. These need a tracked array.
    [[nodiscard]] unsigned defined(std::size_t word) const { return defined_[word]; }
    [[nodiscard]] Origin origin(std::size_t word) const { return origins_ ? origins_[word] : Origin{}; }
    [[nodiscard]] bool has_origins() const { return static_cast<bool>(origins_); }

    void define(std::size_t word, unsigned bytes) { set(word, defined_[word] | bytes); }
    void spoil(std::size_t word, unsigned bytes, Origin origin);
    void copy_word(std::size_t word, const Contents& from, std::size_t source);

    /// For eight words in a row, which is how warps mostly come.
    [[nodiscard]] bool are_eight_defined(std::size_t word) const { return eight(word) == eight_whole; }
    [[nodiscard]] bool are_eight_unwritten(std::size_t word) const { return eight(word) == 0; }
    void define_eight(std::size_t word) {
        if (are_eight_unwritten(word)) {
            std::memset(&defined_[word], whole_word, 8);
            gaps_ -= 8;
        } else if (!are_eight_defined(word)) {
            define_bytes(word * word_size, 8 * word_size);
        }
    }

    /// These also take an array that is not tracked.
    void define_bytes(std::size_t offset, std::size_t size);
    void forget();

private:
    static constexpr std::uint64_t eight_whole = 0x0F0F'0F0F'0F0F'0F0F;

    [[nodiscard]] std::uint64_t eight(std::size_t word) const {
        std::uint64_t bits = 0;
        std::memcpy(&bits, &defined_[word], sizeof bits);
        return bits;
    }

    void set(std::size_t word, unsigned bytes) {
        gaps_ += static_cast<std::size_t>(int{defined_[word] == whole_word} - int{bytes == whole_word});
        defined_[word] = static_cast<std::uint8_t>(bytes);
    }

    std::size_t words_ = 0;
    std::size_t gaps_ = 0;  ///< The words that are not whole.
    Zeroed<std::uint8_t> defined_;
    Zeroed<Origin> origins_;  ///< Null until a kernel stores garbage.
};

}  // namespace warplab::emulator
