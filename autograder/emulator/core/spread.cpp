#include "core/spread.hpp"

#include <sched.h>

#include <atomic>
#include <map>
#include <thread>

#include "core/barrier.hpp"
#include "core/block.hpp"
#include "report/settings.hpp"

namespace warplab::emulator {
namespace {

/// The words of global memory that one core has written, a bit for each.
class WrittenWords final : public Observer {
public:
    void access(const Access& access) override {
        if (access.step.instruction.op == Op::load) return;
        for (const Access::Part& part : access.parts()) {
            if (part.region->space != Space::global) continue;
            Map& map = maps_[part.region];
            if (!map.bits) map.bits = Zeroed<std::uint64_t>(part.region->size / bytes_per_entry + 1);
            map.extent.include(access.extent(part.lanes));
            const bool runs = access.shape == Shape::runs && access.size >= word_size;
            const std::size_t words =
                std::max<std::size_t>(access.size / word_size, 1) * (runs ? group_size : 1);
            const std::uint64_t ones = ~std::uint64_t{0} >> (64 - words);
            for_each_lane(runs ? 0x0101'0101 : part.lanes, [&](unsigned lane) {
                const std::size_t word = access.offsets[lane] / word_size;
                map.bits[word / 64] |= ones << word % 64;
                map.bits[word / 64 + 1] |= ones >> 1U >> (63 - word % 64);
            });
        }
    }

    /// Adds another core's words. False if one of them is here already.
    bool absorb(WrittenWords& other) {
        maps_.merge(other.maps_);
        for (const auto& [region, theirs] : other.maps_) {
            Map& own = maps_.at(region);
            for (std::size_t i = theirs.extent.begin / bytes_per_entry;
                 i * bytes_per_entry < theirs.extent.end; ++i) {
                if ((own.bits[i] & theirs.bits[i]) != 0) return false;
                own.bits[i] |= theirs.bits[i];
            }
        }
        return true;
    }

private:
    static constexpr std::size_t bytes_per_entry = 64 * word_size;

    struct Map {
        Zeroed<std::uint64_t> bits;
        Extent extent;
    };

    std::map<const Region*, Map> maps_;
};

/// Hands out the blocks in batches of rising numbers.
class Spread {
public:
    Spread(Grid& grid, std::uint64_t seed, std::size_t cores)
        : grid_(grid),
          seed_(seed),
          cores_(cores),
          batch_(std::clamp<std::size_t>(grid.launch.blocks() / cores / 8, 1, 256)),
          steps_(grid.steps) {}

    /// False if the cores got in each other's way.
    bool run() {
        std::vector<WrittenWords> written(cores_);
        {
            std::vector<std::jthread> threads;
            for (std::size_t core = 1; core < cores_; ++core)
                threads.emplace_back([&, core] { work(written[core], false); });
            work(written[0], true);
        }
        for (std::size_t core = 1; core < cores_ && !interrupted_; ++core)
            interrupted_ = !written[0].absorb(written[core]);
        return !interrupted_ && (cores_ == 1 || steps_ <= settings().budget);
    }

    [[nodiscard]] std::uint64_t steps() const { return steps_; }

private:
    void work(WrittenWords& written, bool reports) {
        Grid own{grid_.launch, grid_.program, grid_.code, grid_.memory};
        is_speculating = cores_ > 1;
        if (is_speculating) own.access_observers.push_back(&written);
        try {
            const std::unique_ptr<Block> block = make_block(own, 0);
            const std::size_t blocks = grid_.launch.blocks();
            for (std::size_t first = 0; !interrupted_ && (first = next_.fetch_add(batch_)) < blocks;) {
                const std::uint64_t before = own.steps = steps_;
                for (std::size_t number = first; number < std::min(first + batch_, blocks); ++number)
                    run_block(*block, number, reports);
                steps_ += own.steps - before;
            }
        } catch (const Interrupted&) {
            interrupted_ = true;
        }
        is_speculating = false;
    }

    void run_block(Block& block, std::size_t number, bool reports) {
        constexpr std::uint64_t quantum = 1U << 16U;
        const std::size_t count = block.warps.size();
        const std::size_t first = (seed_ + number) % count;
        Grid& own = *block.grid;
        own.blocks_ended = number;
        for (start_block(block, number); !is_done(block);) {
            if (interrupted_) throw Interrupted{};
            Progress progress = Progress::waiting;
            for (std::size_t i = first; i < first + count; ++i) {
                Warp& warp = block.warps[i < count ? i : i - count];
                const Progress state = run_warp(warp, quantum);
                progress = std::min(progress, state);
                if (state != Progress::waiting && own.steps > budget_) give_up(warp);
            }
            if (progress == Progress::waiting && !is_done(block)) complete_barrier(block);
            if (reports && own.steps >= next_news_) tell_progress(own.steps, number);
        }
        if (own.steps > budget_) stop_over_budget(own, host_place("launches"));
    }

    void tell_progress(std::uint64_t steps, std::size_t blocks) {
        next_news_ = steps + steps_between_news;
        Grid news{grid_.launch, grid_.program, grid_.code, grid_.memory, steps};
        news.blocks_ended = blocks;
        grid_.tell(&Observer::launch_goes_on, news);
    }

    Grid& grid_;
    std::uint64_t seed_;
    std::size_t cores_;
    std::size_t batch_;
    std::uint64_t budget_ = settings().budget;
    std::uint64_t next_news_ = (grid_.steps / steps_between_news + 1) * steps_between_news;
    std::atomic<std::uint64_t> steps_;
    std::atomic<std::size_t> next_ = 0;
    std::atomic<bool> interrupted_ = false;
};

std::size_t cores_for(const Launch& launch) {
    constexpr std::size_t threads_per_core = 4096;  // Fewer would not repay the start of a thread.
    cpu_set_t allowed;
    const std::size_t cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    return std::clamp<std::size_t>(launch.blocks() * launch.threads() / threads_per_core, 1, cores);
}

}  // namespace

bool can_spread(const Grid& grid) {
    const Routine& kernel = *grid.launch.kernel.routine;
    if (!kernel.is_reticent || !kernel.read_roots || !kernel.write_roots) return false;
    const std::set<const Region*> written = grid.arrays_at(*kernel.write_roots);
    return std::ranges::none_of(grid.arrays_at(*kernel.read_roots),
                                [&](const Region* array) { return written.contains(array); });
}

void spread_grid(Grid& grid, std::uint64_t seed) {
    for (const std::size_t cores : {cores_for(grid.launch), std::size_t{1}}) {
        Spread spread(grid, seed, cores);
        if (!spread.run()) continue;
        grid.steps = spread.steps();
        break;
    }
    grid.tell(&Observer::launch_ends, grid);
}

}  // namespace warplab::emulator
