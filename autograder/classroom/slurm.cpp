#include "classroom/slurm.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "classroom/running.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

std::string job_name(const fs::path& out) {
    return "warplab-" + fingerprint(fs::canonical(out).string());
}

}  // namespace

std::vector<std::string> sbatch_command(const Plan& plan, const CourseFile& settings, std::size_t parts) {
    const SlurmSettings& slurm = settings.slurm;
    std::vector<std::string> command{
        "sbatch",
        "--parsable",
        "--requeue",
        "--export=ALL",
        "--job-name=" + job_name(plan.out),
        fmt::format("--array=0-{}{}", parts - 1,
                    slurm.throttle > 0 ? fmt::format("%{}", slurm.throttle) : ""),
        fmt::format("--cpus-per-task={}", slurm.cpus),
        "--mem=" + slurm.memory,
        "--time=" + slurm.time,
        "--output=" + replace_all(plan.state().string(), "%", "%%") + "/slurm-%A_%a.log"};
    if (!slurm.account.empty()) command.push_back("--account=" + slurm.account);
    if (!slurm.partition.empty()) command.push_back("--partition=" + slurm.partition);
    if (plan.backend == "gpu")
        command.push_back(slurm.gpu.empty() || slurm.gpu == "any" ? "--gres=gpu:1"
                                                                  : "--gres=gpu:" + slurm.gpu + ":1");
    command.push_back(kit_root() / "autograder" / "classroom" / "slurm_job.sh");
    for (const std::string& word : part_command(plan, settings, parts)) command.push_back(word);
    return command;
}

void submit_to_slurm(const Plan& plan, const CourseFile& settings) {
    const std::size_t parts =
        std::min(plan.unfinished().size(), static_cast<std::size_t>(settings.slurm.tasks));
    const Outcome outcome = run_command({sbatch_command(plan, settings, parts)}, Seconds(600));
    if (!outcome.succeeded())
        throw MachineError("Slurm refused the job: " + std::string(trim(outcome.output)));
    fmt::print(stderr, "Slurm job {} has {}. Its logs go to {}.\n", trim(outcome.output),
               counted(parts, "task"), display_path(plan.state()));
}

void wait_for_slurm(const fs::path& out, const std::function<void()>& meanwhile) {
    constexpr int most_failures = 5;  // A busy controller drops a request now and then.
    // Without --all, jobs in a hidden partition would seem to have ended.
    const Command query{{"squeue", "--all", "--noheader", "--format=%i", "--name=" + job_name(out),
                         fmt::format("--user={}", getuid())}};
    int failures = 0;
    for (double pause = 1;; pause = std::min(pause * 1.1, 30.0)) {
        const Outcome outcome = run_command(query);
        if (outcome.succeeded() && trim(outcome.output).empty()) return;
        failures = outcome.succeeded() ? 0 : failures + 1;
        if (failures == most_failures)
            throw MachineError("squeue failed: " + std::string(trim(outcome.output)));
        if (meanwhile) meanwhile();
        std::this_thread::sleep_for(Seconds(pause));
    }
}

}  // namespace warplab
