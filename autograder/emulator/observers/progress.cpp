#include "observers/progress.hpp"

#include <fmt/format.h>

#include "report/settings.hpp"

namespace warplab::emulator {

void ProgressReporter::launch_goes_on(const Grid& grid) {
    const auto passed = std::chrono::duration_cast<std::chrono::seconds>(Clock::now() - start_);
    if (passed < next_) return;
    // Whole lines, since the program's own output shares the terminal.
    fmt::print(stderr,
               "warplab: after {} s, launch {} ({}) has done {} of {} blocks; {}% of --budget is used.\n",
               passed.count(), launches_, source_name(grid.launch.kernel.routine->name), grid.blocks_ended,
               grid.launch.blocks(), grid.steps * 100 / settings().budget);
    if (next_ == first_pause && settings().checks != Checks::bounds)
        fmt::print(stderr, "warplab: --checks bounds is faster, but finds no races and no unset values.\n");
    next_ = passed + std::min(passed, std::chrono::seconds(15));
}

}  // namespace warplab::emulator
