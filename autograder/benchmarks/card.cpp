#include "benchmarks/card.hpp"

#include <fmt/format.h>

#include "check/backend.hpp"

namespace warplab::bench {

int measure_card(const fs::path& output) {
    const Program program =
        build_standalone(gpu_backend().toolchain, kit_root() / "autograder/benchmarks/card/rates.cu");
    const Outcome outcome = run_command({{program.executable.string()}}, Seconds(300));
    if (!outcome.succeeded()) throw MachineError("the card could not be measured.\n" + outcome.output);
    if (output.empty()) {
        fmt::print("{}", outcome.output);
    } else {
        write_file(output, outcome.output);
        fmt::print("Wrote {0} for the {1}. Use it with --card {0}\n", fs::absolute(output).string(),
                   load_card(fs::absolute(output)).name);
    }
    return 0;
}

}  // namespace warplab::bench
