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
    if (is_split(sector)) return split_word(index);
    const auto stamp = [&](Role role) { return for_word(sector_stamp(role, sector), index % sector_words); };
    return {stamp(write), {stamp(first_read), stamp(second_read)}};
}

void ArrayHistory::split(std::size_t sector) {
    if (!split_) split_ = Zeroed<std::uint32_t>(sector_count_);
    if (split_count_ % page_sectors == 0)
        pages_.emplace_back(std::min(sector_count_, page_sectors) * sector_words);
    History* words = &pages_.back()[split_count_ % page_sectors * sector_words];
    if ((sector_stamp(write, sector).time | sector_stamp(first_read, sector).time) != 0) {
        for (std::size_t i = 0; i < sector_words; ++i) words[i] = look_at(sector * sector_words + i);
    }
    split_[sector] = ++split_count_;
}

}  // namespace warplab::emulator
