#include "core/grid.hpp"

#include <numeric>
#include <random>
#include <utility>

#include "core/barrier.hpp"
#include "core/block.hpp"
#include "report/settings.hpp"

namespace warplab::emulator {
namespace {

constexpr std::size_t usually_resident = 3;
constexpr std::size_t most_resident = 512;

class Scheduler {
public:
    Scheduler(Grid& grid, std::size_t blocks, std::uint64_t seed)
        : grid_(grid), random_(seed), started_(blocks) {
        // Stepping by a number coprime to the count visits every block once.
        for (stride_ = random_() % blocks + 1; std::gcd(stride_, blocks) != 1;) ++stride_;
        cursor_ = random_() % blocks;
    }

    void run() {
        while (!resident_.empty() || admitted_ < started_.size()) {
            while (resident_.size() < usually_resident && admitted_ < started_.size()) admit_next();
            bool stuck = true;
            for (std::size_t i = resident_.size(); i-- > 0;) {
                stuck = run_round(*resident_[i]) == Progress::spinning && stuck;
                retire_if_done(i);
            }
            // A GPU starts blocks roughly in order, and some kernels wait for a lower one.
            if (stuck && resident_.size() < most_resident && admitted_ < started_.size()) {
                while (started_[lowest_]) ++lowest_;
                admit(lowest_);
            }
            if (std::exchange(news_, grid_.steps / steps_between_news) != grid_.steps / steps_between_news)
                grid_.tell(&Observer::launch_goes_on, grid_);
        }
        grid_.tell(&Observer::launch_ends, grid_);
    }

private:
    void admit_next() {
        while (started_[cursor_]) cursor_ = (cursor_ + stride_) % started_.size();
        admit(cursor_);
    }

    void admit(std::size_t number) {
        if (spare_.empty()) spare_.push_back(make_block(grid_, resident_.size()));
        resident_.push_back(std::move(spare_.back()));
        spare_.pop_back();
        start_block(*resident_.back(), number);
        started_[number] = true;
        ++admitted_;
    }

    /// One slice for each warp.
    Progress run_round(Block& block) {
        Progress progress = Progress::waiting;
        const std::size_t count = block.warps.size();
        const std::size_t first = random_() % count;
        for (std::size_t i = first; i < first + count; ++i) {
            Warp& warp = block.warps[i < count ? i : i - count];
            const std::uint64_t draw = random_();
            const Progress own =
                warp.live == 0 ? Progress::waiting : run_warp(warp, std::uint64_t{4} << (draw % 11));
            progress = std::min(progress, own);
            if (grid_.steps > budget_ && own != Progress::waiting) give_up(warp, own);
        }
        if (progress == Progress::waiting && !is_done(block)) complete_barrier(block);
        return progress;
    }

    void retire_if_done(std::size_t index) {
        if (!is_done(*resident_[index])) return;
        ++grid_.blocks_ended;
        grid_.tell(&Observer::block_ends, *resident_[index]);
        spare_.push_back(std::move(resident_[index]));
        resident_.erase(resident_.begin() + static_cast<std::ptrdiff_t>(index));
    }

    Grid& grid_;
    std::mt19937_64 random_;
    std::vector<bool> started_;
    std::size_t stride_ = 1;
    std::size_t cursor_ = 0;
    std::size_t lowest_ = 0;
    std::size_t admitted_ = 0;
    std::uint64_t budget_ = settings().budget;
    std::uint64_t news_ = grid_.steps / steps_between_news;
    std::vector<std::unique_ptr<Block>> resident_;
    std::vector<std::unique_ptr<Block>> spare_;
};

}  // namespace

void run_grid(Grid& grid, std::uint64_t seed) {
    Scheduler(grid, grid.launch.blocks(), seed).run();
}

}  // namespace warplab::emulator
