#include "core/grid.hpp"

#include <fmt/format.h>

#include <cstring>
#include <numeric>
#include <random>
#include <utility>

#include "core/barrier.hpp"
#include "core/warp.hpp"
#include "memory/address_map.hpp"
#include "report/settings.hpp"

namespace warplab::emulator {
namespace {

constexpr std::size_t usually_resident = 3;
constexpr std::size_t most_resident = 512;
constexpr std::uint64_t steps_between_news = 1U << 22U;

[[noreturn]] void stop_over_budget(std::vector<Place> places, bool spinning) {
    stop({FindingKind::timeout,
          fmt::format("The kernels did not end within {} million warp instructions",
                      settings().budget / 1'000'000),
          std::move(places), spinning ? "It polls memory that no thread is changing." : "",
          "Look for a loop that never ends, a thread that waits for something that never comes, or far too "
          "much work."});
}

std::unique_ptr<Block> make_block(Grid& grid, std::size_t slot) {
    auto block = std::make_unique<Block>();
    block->grid = &grid;
    block->slot = slot;
    block->warps.resize((grid.launch.threads() + warp_size - 1) / warp_size);
    for (std::size_t i = 0; i < block->warps.size(); ++i) {
        block->warps[i].block = block.get();
        block->warps[i].slot = slot * block->warps.size() + i;
    }
    block->shared.resize(grid.program.shared_variables.size());
    for (const std::size_t index : grid.launch.kernel.routine->shared_variables) {
        const SharedVariable& variable = grid.program.shared_variables[index];
        Region& region = block->shared[index];
        region.address = address_map::shared_address(index);
        region.size = index == dynamic_shared ? grid.launch.dynamic_shared_bytes : variable.size;
        region.space = Space::shared;
        region.name = variable.name;
        if (!provide_storage(region, false))
            stop({FindingKind::memory_limit, "There is no room for shared memory"});
    }
    return block;
}

void start_block(Block& block, std::size_t number) {
    const Grid& grid = *block.grid;
    block.number = number;
    block.place = place_in(grid.launch.grid, number);
    for (const std::size_t index : grid.launch.kernel.routine->shared_variables) scrub(block.shared[index]);
    unsigned first = 0;
    for (Warp& warp : block.warps) {
        warp.first_thread = static_cast<std::uint32_t>(number * threads_per_block + first);
        warp.live = all_lanes >> (warp_size - std::min(warp_size, grid.launch.threads() - first));
        warp.idle_polls = 0;
        warp.splits.push_back({&enter(warp, *grid.launch.kernel.routine, nullptr, warp.live), 0, warp.live});
        first += warp_size;
    }
    grid.tell(&Observer::block_begins, block);
}

void pass_arguments(const Launch& launch, Program& program) {
    const Routine& routine = *launch.kernel.routine;
    for (std::size_t i = 0; i < routine.kernel_parameters.size(); ++i)
        std::memcpy(routine.kernel_parameters[i]->data, launch.arguments[i],
                    routine.kernel_parameters[i]->size);
    for (const ArgumentPart& part : routine.argument_parts) {
        std::uint64_t value = 0;
        std::memcpy(&value, routine.kernel_parameters[part.parameter]->data + part.offset, part.width);
        const std::uint64_t sign = part.is_signed ? std::uint64_t{1} << (8 * part.width - 1) : 0;
        program.constants[~part.constant].fill((value ^ sign) - sign);
    }
}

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

    static bool is_done(const Block& block) {
        return std::all_of(block.warps.begin(), block.warps.end(),
                           [](const Warp& warp) { return warp.live == 0; });
    }

    void retire_if_done(std::size_t index) {
        if (!is_done(*resident_[index])) return;
        ++grid_.blocks_ended;
        grid_.tell(&Observer::block_ends, *resident_[index]);
        spare_.push_back(std::move(resident_[index]));
        resident_.erase(resident_.begin() + static_cast<std::ptrdiff_t>(index));
    }

    static void give_up(Warp& warp, Progress progress) {
        for (const Split& split : warp.splits) {
            if (split.state != Split::State::ready) continue;
            const Step step{*split.frame, split.instruction(), split.lanes};
            stop_over_budget({step.place(first_lane(split.lanes), "is still here")},
                             progress == Progress::spinning);
        }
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
    const std::size_t blocks = grid.launch.blocks();
    if (grid.steps + blocks > settings().budget) stop_over_budget({host_place("launches")}, false);
    pass_arguments(grid.launch, grid.program);
    for (Observer* observer : grid.observers) {
        if (observer->wants_instructions()) grid.instruction_observers.push_back(observer);
        if (observer->wants_accesses()) grid.access_observers.push_back(observer);
    }
    grid.tell(&Observer::launch_begins, grid);
    Scheduler(grid, blocks, seed).run();
}

}  // namespace warplab::emulator
