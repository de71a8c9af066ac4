#include "runtime/device.hpp"

#include <fstream>
#include <sstream>

#include "core/block.hpp"
#include "core/grid.hpp"
#include "core/spread.hpp"
#include "core/step.hpp"
#include "loader/pressure.hpp"
#include "observers/progress.hpp"
#include "observers/races.hpp"

namespace warplab::emulator {
namespace {

Module read_module() {
    const std::ifstream file(settings().ptx);
    if (!file) stop({FindingKind::machine, "The emulator cannot read the PTX file that WARPLAB_PTX names"});
    std::ostringstream text;
    text << file.rdbuf();
    try {
        return parse_ptx(text.str());
    } catch (const UnknownSyntax& error) {
        stop_unsupported(error.what(), {});
    }
}

}  // namespace

Device::Device() : module_(read_module()), program_(module_, memory), code_(make_code(program_)) {
    if (settings().checks == Checks::all) observers_.push_back(std::make_unique<RaceChecker>(timeline));
    if (settings().shows_progress) observers_.push_back(std::make_unique<ProgressReporter>());
}

std::optional<Kernel> Device::find_kernel(const std::string& name) const {
    const Routine* routine = program_.find_routine(name);
    if (routine == nullptr || !routine->is_kernel) return std::nullopt;
    Kernel kernel{routine, 0, routine->max_threads};
    for (const std::size_t index : routine->shared_variables)
        kernel.static_shared_bytes += program_.shared_variables[index].size;
    return kernel;
}

Region* Device::find_variable(const std::string& name) const {
    const auto found = program_.variables.find(name);
    return found != program_.variables.end() ? found->second : nullptr;
}

unsigned Device::registers_of(const Kernel& kernel) {
    unsigned& registers = registers_[kernel.routine];
    if (registers == 0)
        registers =
            estimate_registers(*std::ranges::find(module_.functions, kernel.routine->name, &Function::name));
    return std::min(registers, card().registers_for(kernel.max_threads.value_or(1)));
}

void Device::run(const Launch& launch) {
    Grid grid{launch, program_, code_, memory, steps_};
    for (const auto& observer : observers_) grid.observers.push_back(observer.get());
    grid.observers.push_back(&byte_fills);
    if (counters_) grid.observers.push_back(&*counters_);
    const std::uint64_t seed = settings().seed + (launches_++ << 32U);
    begin_launch(grid);
    if (settings().checks == Checks::bounds && !counters_ && can_spread(grid)) {
        spread_grid(grid, seed);
    } else {
        run_grid(grid, seed);
    }
    steps_ = grid.steps;
}

void Device::begin_measurement() {
    steps_ = 0;
    if (settings().counting) counters_.emplace(program_);
}

void Device::end_measurement(const HostCounts& counts) {
    if (counters_) report(counters_->tally(counts));
}

}  // namespace warplab::emulator
