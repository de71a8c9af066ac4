#include "system/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "system/files.hpp"
#include "system/interruption.hpp"

namespace warplab {
namespace {

constexpr rlim_t largest_file = rlim_t{1} << 30U;
constexpr int poll_interval_ms = 10;
constexpr long pidfd_open_call = 434;  // The same on every architecture. Older headers lack its name.

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (std::string& text : strings) pointers.push_back(text.data());
    pointers.push_back(nullptr);
    return pointers;
}

std::vector<std::string> environment_with(std::vector<std::string> settings) {
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view inherited = *entry;
        const std::string_view name = inherited.substr(0, inherited.find('=') + 1);
        const auto same_name = [&](const std::string& setting) { return setting.starts_with(name); };
        if (std::none_of(settings.begin(), settings.end(), same_name)) settings.emplace_back(inherited);
    }
    return settings;
}

std::pair<Descriptor, Descriptor> make_pipe() {
    std::array<int, 2> ends{};
    system_call(pipe2(ends.data(), O_CLOEXEC), "create a pipe");
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

void cap(int resource, rlim_t value) {
    const rlimit limit{value, value};
    setrlimit(resource, &limit);  // It fails only where a lower cap already holds.
}

// Runs between fork and exec, where a threaded parent allows system calls only.
bool prepare_child(const Command& command, int output) {
    setsid();
    if (command.confinement && !enter(*command.confinement)) return false;
    prctl(PR_SET_PDEATHSIG, SIGKILL);  // A change of user would clear it.
    if (command.attached) return true;
    // Whatever the grader inherited, such as a scheduler's log, stays out of an untrusted child's hands.
    constexpr int most_inherited = 256;
    for (int number = 3; command.confinement && number < most_inherited; ++number)
        fcntl(number, F_SETFD, FD_CLOEXEC);
    dup2(command.input >= 0 ? command.input : open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    cap(RLIMIT_CORE, 0);
    cap(RLIMIT_FSIZE, largest_file);
    if (command.memory_limit > 0) cap(RLIMIT_DATA, command.memory_limit);
    return true;
}

}  // namespace

Process::Process(const Command& command) : output_limit_(command.output_limit) {
    std::vector<std::string> arguments = command.arguments;
    std::vector<std::string> environment = environment_with(command.environment);
    const std::vector<char*> argv = pointers_to(arguments);
    const std::vector<char*> envp = pointers_to(environment);
    auto [output_reader, output_writer] = make_pipe();
    auto [error_reader, error_writer] = make_pipe();

    id_ = system_call(fork(), "start " + arguments.front());
    if (id_ == 0) {
        if (prepare_child(command, output_writer.get()) &&
            (command.folder.empty() || chdir(command.folder.c_str()) == 0)) {
            execvpe(argv[0], argv.data(), envp.data());
        }
        const int error = errno;
        _exit(write(error_writer.get(), &error, sizeof error) > 0 ? 1 : 2);
    }
    replace_group(0, id_);
    error_writer = Descriptor();
    output_ = std::move(output_reader);
    fcntl(output_.get(), F_SETFL, O_NONBLOCK);
    if (int error = 0; read(error_reader.get(), &error, sizeof error) > 0) {
        stop();
        throw MachineError("cannot start " + arguments.front() + ": " + std::strerror(error));
    }
    if (command.confinement) watchdog_.emplace(id_, *command.confinement);
}

bool Outcome::was_killed() const {
    return ending == Ending::signalled && excess == Excess::none &&
           (code == SIGKILL || code == SIGTERM || code == SIGHUP || code == SIGINT);
}

Process::~Process() {
    stop();
}

bool Process::await(int descriptor, Seconds limit) {
    const auto deadline = std::chrono::steady_clock::now() + limit;
    // It ends the wait as the child ends. Where the kernel lacks it, the interval does.
    const Descriptor child(static_cast<int>(syscall(pidfd_open_call, id_, 0)));
    while (id_ > 0) {
        const bool ended = has_ended();  // Asked first, so that a child's last words are still read.
        std::array<pollfd, 3> watched{
            {{descriptor, POLLIN, 0}, {output_.get(), POLLIN, 0}, {child.get(), POLLIN, 0}}};
        poll(watched.data(), watched.size(), ended ? 0 : poll_interval_ms);
        if (watched[1].revents != 0 && !read_output()) {
            stop();
            outcome_.ending = Ending::flooded;
        } else if (watched[0].revents != 0) {
            return true;
        } else if (ended) {
            stop();
        } else if (std::chrono::steady_clock::now() > deadline) {
            stop();
            outcome_.ending = Ending::timed_out;
        }
    }
    return false;
}

const Outcome& Process::finish(Seconds limit) {
    await(-1, limit);
    return outcome_;
}

bool Process::read_output() {
    std::array<char, 1U << 16U> block{};
    while (outcome_.output.size() <= output_limit_) {
        const ssize_t size = read(output_.get(), block.data(), block.size());
        if (size == 0) output_ = Descriptor();
        if (size <= 0) return true;
        outcome_.output.append(block.data(), static_cast<std::size_t>(size));
    }
    return false;
}

bool Process::has_ended() const {
    // The child is left unreaped: its id then still names its own group when that is killed.
    siginfo_t state{};
    waitid(P_PID, static_cast<id_t>(id_), &state, WEXITED | WNOHANG | WNOWAIT);
    return state.si_pid != 0;
}

void Process::stop() {
    if (id_ <= 0) return;
    if (watchdog_) outcome_.excess = watchdog_->finish();
    kill(-id_, SIGKILL);
    replace_group(id_, 0);
    int status = 0;
    waitpid(std::exchange(id_, -1), &status, 0);
    outcome_.ending = WIFEXITED(status) ? Ending::exited : Ending::signalled;
    outcome_.code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
    constexpr int signal_offset = 128;  // A sandbox passes on its child's signal as a shell does.
    if (watchdog_ && outcome_.code > signal_offset && outcome_.code <= signal_offset + SIGSYS) {
        outcome_.ending = Ending::signalled;
        outcome_.code -= signal_offset;
    }
}

Outcome run_command(const Command& command, Seconds limit) {
    return Process(command).finish(limit);
}

}  // namespace warplab
