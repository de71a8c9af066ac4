// warplab exec
#include <fmt/format.h>

#include "check/backend.hpp"
#include "cli/commands.hpp"
#include "compile/warnings.hpp"
#include "emulation/standalone.hpp"
#include "report/report.hpp"

namespace warplab {
namespace {

/// Standard output belongs to the program, so everything else goes to standard error.
void print_findings(const std::vector<Finding>& findings, const std::string& heading) {
    for (const Finding& finding : findings)
        fmt::print(stderr, "\n{} ({})\n{}", heading, finding.kind_name(), format_finding(finding));
}

int status_after(const Outcome& outcome) {
    if (outcome.succeeded()) return 0;
    fmt::print(
        stderr, "The program ended with {}.\n",
        outcome.ending == Ending::exited ? fmt::format("status {}", outcome.code) : strsignal(outcome.code));
    return 1;
}

}  // namespace

int exec_command(const ExecRequest& request) {
    const bool needs_emulator = request.profile || request.unoptimised || !request.checks.empty();
    if (needs_emulator && request.backend == "gpu")
        throw InputError("--profile, --checks and --unoptimised need the emulator");
    const Backend backend = choose_backend(needs_emulator ? "emulator" : request.backend);
    fmt::print(stderr, "Running on the {} back end: {}, seed {}.\n", backend.name, backend.device,
               request.seed);
    const Program program = build_standalone(backend.toolchain, request.file, request.fast_math);
    for (const std::string& line : describe_warnings(warnings_of(program))) fmt::print(stderr, "{}\n", line);
    if (!backend.emulated()) {
        Command command{.arguments = request.arguments, .attached = true};
        command.arguments.insert(command.arguments.begin(), program.executable.string());
        return status_after(run_command(command, no_time_limit));
    }

    const EmulatorSettings settings{.schedule = request.seed,
                                    .budget = request.budget * 1'000'000,
                                    .checks = request.checks.empty() ? "all" : request.checks,
                                    .unoptimised = request.unoptimised,
                                    .counting = request.profile,
                                    .shows_progress = true};
    const auto [outcome, record] = emulate_standalone(program, request.arguments, settings, true);
    print_findings(record.warnings, "Warning");
    if (!record.errors.empty())
        throw Rejection(record.errors.front(), std::vector(record.errors.begin() + 1, record.errors.end()));
    if (!outcome.succeeded()) print_findings(record.suspicions, "A possible cause");
    if (record.profile) fmt::print(stderr, "{}", format_profile(*record.profile));
    return status_after(outcome);
}

}  // namespace warplab
