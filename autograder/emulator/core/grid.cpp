#include "core/grid.hpp"

#include <numeric>
#include <random>
#include <utility>

#include "core/barrier.hpp"
#include "core/block.hpp"
#include "core/sample.hpp"
#include "core/stalls.hpp"
#include "report/settings.hpp"

namespace warplab::emulator {
namespace {

constexpr std::size_t usually_resident = 3;
constexpr std::size_t crowd =
    128;  // A real card holds hundreds, and so a block can be far ahead of many others.

class Scheduler {
public:
    Scheduler(Grid& grid, std::size_t blocks, std::uint64_t seed)
        : grid_(grid), random_(seed), started_(blocks) {
        // A GPU starts blocks roughly in order, which matters once they wait and do not all fit.
        if (may_wait_ && blocks > most_resident_) return;
        // Stepping by a number coprime to the count visits every block once.
        for (stride_ = random_() % blocks + 1; std::gcd(stride_, blocks) != 1;) ++stride_;
        cursor_ = random_() % blocks;
    }

    /// Steps of the golden ratio spread any number of blocks evenly.
    void run_sample() {
        const std::size_t blocks = started_.size();
        for (stride_ = blocks * 618 / 1000 + 1; std::gcd(stride_, blocks) != 1;) ++stride_;
        cursor_ = may_wait_ ? 1 % blocks : blocks / 2;
        quantum_ = 512;  // On a card, warps keep roughly in step.
        std::size_t patience = 64;
        for (Sample sample(grid_); admitted_ < blocks && (admitted_ == 0 || !sample.is_complete());) {
            admit_next();
            for (std::size_t idle_rounds = 0; !resident_.empty();) {
                const std::uint64_t changes = grid_.changes;
                const Progress progress = run_residents();
                if (progress == Progress::spinning) ++idle_rounds;
                if (progress == Progress::running || changes != grid_.changes) idle_rounds = 0;
                if (idle_rounds < patience || resident_.empty()) continue;
                // Blocks mostly wait for earlier ones, so from here on they start in order.
                if (std::exchange(patience, 1) > 1) cursor_ = 0;
                stride_ = 1;
                if (watch_.wants_company(resident_)) relieve_waiters();
            }
        }
        grid_.tell(&Observer::launch_ends, grid_);
    }

    void run() {
        const std::size_t company = may_wait_ && settings().varied ? crowd : usually_resident;
        while (!resident_.empty() || admitted_ < started_.size()) {
            while (resident_.size() < company && admitted_ < started_.size()) admit_next();
            run_residents();
            if (may_wait_ && !resident_.empty() && watch_.wants_company(resident_)) relieve_waiters();
        }
        grid_.tell(&Observer::launch_ends, grid_);
    }

private:
    Progress run_residents() {
        Progress progress = Progress::waiting;
        for (std::size_t i = resident_.size(); i-- > 0;) {
            progress = std::min(progress, run_round(*resident_[i]));
            retire_if_done(i);
        }
        if (std::exchange(news_, grid_.steps / steps_between_news) != grid_.steps / steps_between_news)
            grid_.tell(&Observer::launch_goes_on, grid_);
        return progress;
    }

    void relieve_waiters() {
        if (resident_.size() < most_resident_ && admitted_ < started_.size()) return admit_next();
        watch_.rule_out_deadlock(resident_, started_.size() - admitted_);
    }

    void admit_next() {
        while (started_[cursor_]) cursor_ = (cursor_ + stride_) % started_.size();
        if (spare_.empty()) spare_.push_back(make_block(grid_, resident_.size()));
        resident_.push_back(std::move(spare_.back()));
        spare_.pop_back();
        start_block(*resident_.back(), cursor_);
        started_[cursor_] = true;
        ++admitted_;
        watch_.note_turnover();
    }

    /// One slice for each warp.
    Progress run_round(Block& block) {
        Progress progress = Progress::waiting;
        const std::size_t count = block.warps.size();
        const std::size_t first = random_() % count;
        for (std::size_t i = first; i < first + count; ++i) {
            Warp& warp = block.warps[i < count ? i : i - count];
            const std::uint64_t draw = random_();
            const Progress own = warp.live == 0
                                     ? Progress::waiting
                                     : run_warp(warp, quantum_.value_or(std::uint64_t{4} << (draw % 11)));
            progress = std::min(progress, own);
            if (own == Progress::spinning) warp.spun_at = grid_.steps;
            if (own != Progress::running) warp.paused_at = grid_.steps;
            if (grid_.steps > budget_ && own != Progress::waiting) give_up(warp);
        }
        if (progress == Progress::waiting && !is_done(block)) complete_barrier(block);
        return progress;
    }

    void retire_if_done(std::size_t index) {
        if (!is_done(*resident_[index])) return;
        ++grid_.blocks_ended;
        watch_.note_turnover();
        grid_.tell(&Observer::block_ends, *resident_[index]);
        spare_.push_back(std::move(resident_[index]));
        resident_.erase(resident_.begin() + static_cast<std::ptrdiff_t>(index));
    }

    Grid& grid_;
    std::mt19937_64 random_;
    std::vector<bool> started_;
    std::size_t stride_ = 1;
    std::size_t cursor_ = 0;
    std::size_t admitted_ = 0;
    std::optional<std::uint64_t> quantum_;
    std::uint64_t budget_ = settings().budget;
    std::uint64_t news_ = grid_.steps / steps_between_news;
    bool may_wait_ = grid_.launch.kernel.routine->may_wait();
    std::size_t most_resident_ = grid_.launch.most_resident();
    StallWatch watch_{grid_};
    Residents resident_;
    std::vector<std::unique_ptr<Block>> spare_;
};

}  // namespace

void run_grid(Grid& grid, std::uint64_t seed) {
    Scheduler(grid, grid.launch.blocks(), seed).run();
}

void run_sample(Grid& grid) {
    Scheduler(grid, grid.launch.blocks(), 0).run_sample();
}

}  // namespace warplab::emulator
