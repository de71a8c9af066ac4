#include "memory/contents.hpp"

#include <algorithm>

namespace warplab::emulator {

Contents::Contents(std::size_t bytes)
    : words_((bytes + word_size - 1) / word_size), gaps_(words_), defined_(words_) {}

void Contents::spoil(std::size_t word, unsigned bytes, Origin origin) {
    if (!origins_) origins_ = Zeroed<Origin>(words_);
    origins_[word] = origin;
    set(word, defined_[word] & ~bytes);
}

void Contents::copy_word(std::size_t word, const Contents& from, std::size_t source) {
    const unsigned bytes = from.defined(source);
    if (bytes != whole_word && (origins_ || from.origin(source).source != 0))
        spoil(word, 0, from.origin(source));
    set(word, bytes);
}

void Contents::define_bytes(std::size_t offset, std::size_t size) {
    if (!has_gaps()) return;
    const std::size_t end = offset + size;
    const std::size_t head = std::min(size, (word_size - offset % word_size) % word_size);
    if (head > 0) define(offset / word_size, bytes_in_word(offset, head));
    if (head == size) return;
    std::uint8_t* first = &defined_[(offset + head) / word_size];
    std::uint8_t* last = &defined_[end / word_size];
    gaps_ -= static_cast<std::size_t>(last - first - std::count(first, last, whole_word));
    std::fill(first, last, whole_word);
    if (end % word_size != 0) define(end / word_size, bytes_in_word(0, end % word_size));
}

void Contents::forget() {
    if (!is_tracked()) return;
    std::memset(defined_.get(), 0, words_);
    gaps_ = words_;
    origins_ = {};
}

}  // namespace warplab::emulator
