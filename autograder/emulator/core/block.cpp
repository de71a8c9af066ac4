#include "core/block.hpp"

#include <fmt/format.h>

#include <cstring>

#include "report/settings.hpp"

namespace warplab::emulator {
namespace {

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

}  // namespace

void stop_over_budget(const Grid& grid, Place place) {
    const bool many = grid.launch.blocks() > settings().budget / 100;
    stop({FindingKind::timeout,
          fmt::format("The kernels did not end within {} million warp instructions",
                      settings().budget / 1'000'000),
          {std::move(place)},
          fmt::format("{} of this launch's {} blocks had ended.", grid.blocks_ended, grid.launch.blocks()),
          many ? "The grid is very large. Check how the number of blocks is computed."
               : "Either a loop does not end, or there is far too much work. Check the limits of the loops, "
                 "and of any around the launch."});
}

void begin_launch(Grid& grid) {
    if (grid.steps + grid.launch.blocks() > settings().budget) stop_over_budget(grid, host_place("launches"));
    pass_arguments(grid.launch, grid.program);
    for (Observer* observer : grid.observers) {
        if (observer->wants_instructions()) grid.instruction_observers.push_back(observer);
        if (observer->wants_accesses()) grid.access_observers.push_back(observer);
        if (observer->wants_old_values()) grid.write_observers.push_back(observer);
    }
    grid.tell(&Observer::launch_begins, grid);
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
        warp.passes.clear();
        warp.splits.push_back({&enter(warp, *grid.launch.kernel.routine, nullptr, warp.live), 0, warp.live});
        first += warp_size;
    }
    block.has_absentees = false;
    grid.tell(&Observer::block_begins, block);
}

void give_up(const Warp& warp) {
    for (const Split& split : warp.splits) {
        if (split.state == Split::State::ready)
            stop_over_budget(*warp.block->grid, split.place_of_first("is still here"));
    }
}

}  // namespace warplab::emulator
