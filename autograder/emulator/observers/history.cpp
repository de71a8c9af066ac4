#include "observers/history.hpp"

namespace warplab::emulator {
namespace {

/// Of several threads in one word, the last stands for all.
Stamp for_word(Stamp sector, std::size_t word) {
    if (sector.time == 0) return sector;
    const std::size_t share = std::size_t{1} << sector.bytes;
    const std::size_t place = (word * word_size + word_size - 1) / share;
    sector.thread += static_cast<std::uint32_t>(place);
    sector.bytes = bytes_in_word(place * share, share) & whole_word;
    return sector;
}

}  // namespace

ArrayHistory::ArrayHistory(const Region& region) : sector_count_(region.size / sector_size + 1) {
    if (region.space == Space::shared) shared_words = Zeroed<History>(region.size / word_size + 1);
}

History ArrayHistory::look_at(std::size_t index) const {
    const std::size_t sector = index / sector_words;
    if (is_split(sector)) return pages_[index / page_words][index % page_words];
    const auto stamp = [&](Role role) { return for_word(sector_stamp(role, sector), index % sector_words); };
    return {stamp(write), {stamp(first_read), stamp(second_read)}};
}

void ArrayHistory::split(std::size_t sector) {
    const std::size_t words = sector_count_ * sector_words;
    if (!split_) {
        split_ = Zeroed<std::uint8_t>(sector_count_);
        pages_.resize(words / page_words + 1);
    }
    const std::size_t first = sector * sector_words;
    Zeroed<History>& page = pages_[first / page_words];
    if (!page) page = Zeroed<History>(std::min(words, page_words));
    if ((sector_stamp(write, sector).time | sector_stamp(first_read, sector).time) != 0) {
        for (std::size_t index = first; index < first + sector_words; ++index)
            page[index % page_words] = look_at(index);
    }
    split_[sector] = 1;
}

}  // namespace warplab::emulator
