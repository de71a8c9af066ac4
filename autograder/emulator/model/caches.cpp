#include "model/caches.hpp"

#include <bit>

namespace warplab::emulator {
namespace {

constexpr unsigned line_size = 128;
constexpr unsigned sector_bytes = 32;
constexpr unsigned slice_size = 512;

/// How much of an array the L2 cache took, and when.
struct Warmth final : Notes {
    explicit Warmth(const Region& /*region*/) {}

    double flow = 0;
    double bytes = 0;
};

/// Device memory is read two sectors at a time.
unsigned with_pairs(unsigned sectors) {
    return sectors | (sectors & 0b0101U) << 1U | (sectors & 0b1010U) >> 1U;
}

unsigned ones_in(unsigned sectors) {
    return 0x4332'3221'3221'2110U >> 4 * sectors & 15U;
}

}  // namespace

Lines::Lines(const Access& access, Mask lanes) {
    const auto include = [&](std::uint32_t first, std::uint32_t last) {
        for (std::uint32_t sector = first / sector_bytes; sector <= last / sector_bytes; ++sector) {
            unsigned at = count;
            while (at > 0 && lines[at - 1].number != sector / 4) --at;
            if (at == 0) lines[(at = ++count) - 1] = {sector / 4, 0};
            lines[at - 1].sectors |= 1U << sector % 4;
        }
    };
    if (access.shape != Shape::scattered && lanes == all_lanes) {
        for (unsigned lane = 0; lane < warp_size; lane += group_size)
            include(access.offsets[lane], access.offsets[lane + group_size - 1] + access.size - 1);
    } else {
        for_each_lane(lanes, [&](unsigned lane) { include(access.offsets[lane], access.offsets[lane]); });
    }
}

void Caches::begin_launch(const Residency& residency) {
    // Blocks on one multiprocessor often want the same lines, so none is held to its equal share.
    l1_lines_ = static_cast<std::uint32_t>(residency.l1_bytes / line_size / std::min(residency.blocks, 2U));
}

void Caches::begin_block(const Block& block) {
    residents_.resize(std::max(residents_.size(), block.slot + 1));
    residents_[block.slot] = {++blocks_};
}

Caches::Entry& Caches::entry_for(std::uint64_t line, Resident& block) {
    Entry& entry = entries_[(line + std::uint64_t{block.serial} * 7919) * 0x9E37'79B9'7F4A'7C15 >> 48U];
    if (entry.line != line || entry.block != block.serial || block.new_lines - entry.age >= l1_lines_) {
        entry = {line, block.serial};
        ++block.new_lines;
    }
    entry.age = block.new_lines;
    return entry;
}

/// Lanes take turns only on the same word. The compiler adds up a warp's integers itself, if it knows that
/// they have one address.
void Caches::queue_atomics(const Access& access, const Access::Part& part, const Resident& block) {
    std::array<std::uint32_t, warp_size> offsets{};
    std::size_t count = 0;
    for_each_lane(part.lanes, [&](unsigned lane) { offsets[count++] = access.offsets[lane]; });
    std::sort(offsets.begin(), offsets.begin() + count);
    const Instruction& instruction = access.step.instruction;
    if (instruction.type != 'f' && instruction.variant < Variant::exch && instruction.base < 0) count = 1;
    for (std::size_t next = 0; next < count;) {
        const std::uint32_t sector = offsets[next] / sector_bytes;
        unsigned most = 0;
        for (unsigned same = 0; next < count && offsets[next] / sector_bytes == sector; ++next) {
            same = same > 0 && offsets[next] == offsets[next - 1] ? same + 1 : 1;
            most = std::max(most, same);
        }
        const std::uint64_t place = part.region->address / sector_bytes + sector;
        slices_[place / (slice_size / sector_bytes)].add(most, block.serial);
        if (instruction.type == 'f') float_sectors_[place].add(most, block.serial);
        atomic_sectors_ += most;
    }
}

Caches::Service Caches::serve(const Access& access, const Access::Part& part) {
    const Instruction& instruction = access.step.instruction;
    Resident& block = residents_[access.step.warp().block->slot];
    const auto index =
        static_cast<std::size_t>(std::ranges::find(arrays_, part.region, &Array::region) - arrays_.begin());
    if (index == arrays_.size()) arrays_.push_back({part.region});
    if (index >= block.extents.size()) block.extents.resize(index + 1);
    Array& array = arrays_[index];
    if (instruction.op == Op::atomic) queue_atomics(access, part, block);
    if (instruction.op != Op::load) array.stored_bytes += access.size * std::popcount(part.lanes);

    const Lines lines(access, part.lanes);
    Service service{lines.count};
    for (const auto [number, sectors] : std::span(lines.lines).first(lines.count)) {
        Entry& entry = entry_for(part.region->address / line_size + number, block);
        const bool reads = instruction.op == Op::load;
        // Stores, atomics and volatile loads always go on to L2.
        const unsigned sent =
            reads && instruction.kind < AccessKind::signal ? sectors & ~entry.read : sectors;
        if (sent == 0) continue;
        service.missed = true;
        block.extents[index].include(
            {std::size_t{number} * line_size, (std::size_t{number} + 1) * line_size});
        std::uint8_t& held = reads ? entry.read : entry.written;
        Traffic& traffic = reads ? array.reads : array.writes;
        traffic.sectors += ones_in(sent);
        traffic.lines += 1;
        traffic.new_bytes +=
            sector_bytes * ones_in(reads ? with_pairs(sent) & ~with_pairs(held) : sent & ~held);
        traffic.new_lines += held == 0 ? 1 : 0;
        held |= sent;
    }
    return service;
}

void Caches::end_block(const Block& block) {
    for (std::size_t i = 0; const Extent& extent : residents_[block.slot].extents) {
        Array& array = arrays_[i++];
        if (extent.empty()) continue;
        array.extent.include(extent);
        array.spans += static_cast<double>(extent.end - extent.begin);
        array.blocks += 1;
    }
}

/// Where the blocks that ran used different parts of the array, the others will use further ones.
double Caches::Array::footprint(double scale) const {
    const auto seen = static_cast<double>(extent.end - extent.begin);
    const double reach =
        scale > 1 && (blocks < 2 || seen * blocks > 1.5 * spans) ? static_cast<double>(region->size) : seen;
    return std::min(reach, scale * std::max(reads.new_bytes, writes.new_bytes));
}

void Caches::add_memory_traffic(const Array& array, double scale, double footprint, MemoryLoad& load) const {
    const double own = array.footprint(scale);
    const auto& warmth = array.region->noted<Warmth>();
    const bool is_warm = flow_ - warmth.flow + footprint <= rates_.l2_share;
    const double cold = own - (is_warm ? std::min(own, warmth.bytes) : 0);
    // Blocks start in order, so a line that is wanted again is still there unless blocks reach far.
    const double again = std::max(0.0, 1 - rates_.l2_share * array.blocks / array.spans);
    const auto move = [&](const Traffic& traffic, double first_time, double passes) {
        const double bytes = scale * traffic.new_bytes;
        if (bytes == 0) return 0.0;
        const double moved = std::min(bytes, first_time) + again * std::max(0.0, bytes - own);
        const bool neighbours_share_lines = again == 0 && bytes > own * 1.01;
        load.memory_bytes += passes * moved;
        load.memory_lines +=
            passes * moved *
            (neighbours_share_lines ? 1.0 / line_size : traffic.new_lines / traffic.new_bytes);
        return moved;
    };
    load.far_share += move(array.reads, cold, 1);
    if (footprint <= rates_.l2_share) return;
    // A sector that is only partly written has to be read first.
    const double touched = scale * array.writes.new_bytes;
    const double written = std::min(touched, own) + again * touched;
    const bool is_partial = array.reads.lines == 0 && scale * array.stored_bytes < 0.75 * written;
    move(array.writes, own, is_partial ? 2 : 1);
}

MemoryLoad Caches::end_launch(double scale, int multiprocessors) {
    std::erase_if(arrays_, [](const Array& each) { return each.blocks == 0; });
    double footprint = 0;
    for (const Array& array : arrays_) footprint += array.footprint(scale);
    MemoryLoad load{.atomic_sectors = scale * std::exchange(atomic_sectors_, 0)};
    double missed_bytes = 0;
    for (const Array& array : arrays_) {
        const double own = array.footprint(scale);
        const double read = scale * array.reads.sectors * sector_bytes;
        // A small table that nothing writes stays in L1 from one block to the next.
        const bool stays =
            array.writes.lines == 0 && own <= l1_lines_ * line_size && read > own * multiprocessors;
        const double share = stays ? own * multiprocessors / read : 1;
        load.l2_read_bytes += share * read;
        load.l2_written_bytes += scale * array.writes.sectors * sector_bytes;
        load.l2_read_lines += share * scale * array.reads.lines;
        load.l2_written_lines += scale * array.writes.lines;
        missed_bytes += read;
        add_memory_traffic(array, scale, footprint, load);
    }
    load.far_share = std::min(1.0, load.far_share / std::max(1.0, missed_bytes));
    const auto longest = [&](auto& queues) {
        double turns = 0;
        for (const auto& [place, queue] : std::exchange(queues, {}))
            turns = std::max(turns, queue.turns * (queue.is_shared ? scale : 1));
        return turns;
    };
    load.atomics_in_one_slice = longest(slices_);
    load.float_atomics_on_one_sector = longest(float_sectors_);
    flow_ += footprint;
    for (const Array& array : arrays_) {
        auto& warmth = array.region->noted<Warmth>();
        warmth.flow = flow_;
        warmth.bytes = footprint <= rates_.l2_share ? array.footprint(scale) : 0;
    }
    arrays_.clear();
    return load;
}

bool Caches::pass_through(const Region& region, double bytes) {
    auto& warmth = region.noted<Warmth>();
    warmth.flow = flow_ += bytes;
    warmth.bytes = bytes <= rates_.l2_share ? bytes : 0;
    return warmth.bytes > 0;
}

}  // namespace warplab::emulator
