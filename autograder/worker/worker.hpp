// The grader's handle on a worker process.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "compile/program.hpp"
#include "course/course.hpp"
#include "lesson/call.hpp"
#include "system/process.hpp"
#include "worker/arena.hpp"

namespace warplab {

struct WorkerOptions {
    Limits limits;
    std::vector<std::string> launcher;  ///< A tool to run the worker under.
    std::vector<std::string> environment;
    /// Guard zones around each array. A tool that knows the arrays' bounds needs them left out.
    bool fenced = true;
    std::vector<fs::path> writable;  ///< Files that it may write to in a sandbox.
};

struct CallOptions {
    bool timed = false;
    protocol::Launches launches = protocol::Launches::run;
    bool collect = true;  ///< Fetch the outputs and look for damage.
};

struct CallReport {
    double reported_ms = 0;  ///< By the worker's clock.
    double observed_ms = 0;  ///< By the grader's, which also counts the messages and the cache flush.
    std::size_t live_bytes = 0;
    std::size_t peak_bytes = 0;  ///< Since the worker started.
    std::size_t lost_bytes = 0;
    protocol::Frames likeliest_leak{};
    std::optional<Finding> damage;
};

class Worker {
public:
    /// The program must outlive the worker. Throws MachineError if it does not start.
    Worker(const Program& program, WorkerOptions options);

    /// Runs the student's function and fills in the call's outputs.
    /// Throws a Rejection if the worker crashes, hangs or passes a limit. It serves no call after that.
    CallReport run(Call& call, const CallOptions& options = {});

    /// Times the last call again on the arrays as it left them, and judges nothing. For benchmarks.
    double time_again(const Call& call);

    /// Lets the worker end, so that a tool can finish its report.
    void close();

    void set_time_limit(Seconds limit) { options_.limits.time = limit; }

    [[nodiscard]] const Program& program() const { return program_; }
    [[nodiscard]] const std::string& output() const { return process_->outcome().output; }

    /// Of the latest call, or nothing if that did not return.
    [[nodiscard]] const std::optional<protocol::Usage>& usage() const { return usage_; }

    /// Adds the end of what the latest call printed to the finding's detail.
    void add_printed_lines(Finding& finding) const;

    /// Whether an address in the worker belongs to one of the arrays in ordinary host memory.
    [[nodiscard]] bool is_host_array(std::uint64_t address) const;

private:
    protocol::Reply exchange(protocol::Step step, const Call& call);
    std::optional<protocol::Reply> receive(Seconds limit);

    const Program& program_;
    WorkerOptions options_;
    Arena arena_;
    Descriptor channel_;
    std::optional<Process> process_;
    std::uint64_t arena_address_ = 0;
    std::size_t printed_before_ = 0;
    std::optional<protocol::Usage> usage_;
    protocol::Request request_{};  ///< The last call's.
};

/// The innermost of these frames that lies in the student's code.
std::vector<Site> sites_of(const Program& program, const protocol::Frames& frames,
                           const std::string& action = {});

}  // namespace warplab
