// The emulated GPU, as the runtime drives it: the core, and the observers that the settings ask for.
#pragma once

#include "observers/byte_fills.hpp"
#include "observers/counters.hpp"
#include "report/settings.hpp"
#include "streams/timeline.hpp"

namespace warplab::emulator {

class Device {
public:
    /// Loads the settings' PTX file, and allocates its variables.
    Device();

    Memory memory;
    Timeline timeline;
    ByteFills byte_fills;

    [[nodiscard]] const Program& program() const { return program_; }

    /// By the name in the PTX.
    [[nodiscard]] std::optional<Kernel> find_kernel(const std::string& name) const;
    [[nodiscard]] Region* find_variable(const std::string& name) const;

    /// An estimate, which is worked out when it is first asked for.
    unsigned registers_of(const Kernel& kernel);

    /// Runs the grid to its end, as the timeline's current operation. A fault ends the program.
    void run(const Launch& launch);

    /// Zeroes the counters and renews the instruction budget.
    void begin_measurement();

    /// Appends the counters to the report.
    void end_measurement(const HostCounts& counts);

private:
    Module module_;
    Program program_;
    Code code_;
    std::vector<std::unique_ptr<Observer>> observers_;
    std::optional<Counters> counters_;
    std::map<const Routine*, unsigned> registers_;
    std::uint64_t steps_ = 0;
    std::uint64_t launches_ = 0;
};

}  // namespace warplab::emulator
