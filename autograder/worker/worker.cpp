#include "worker/worker.hpp"

#include <fmt/format.h>
#include <sys/socket.h>

#include <algorithm>
#include <cmath>
#include <csignal>

#include "system/text.hpp"

namespace warplab {
namespace {

constexpr std::size_t guard_bytes = std::size_t{64} << 10U;
constexpr std::size_t runtime_memory = std::size_t{2} << 30U;  // For the CUDA runtime, beside the student's.
constexpr Seconds set_up_limit{60};
constexpr Seconds exit_limit{5};

/// The worker is not trusted to end its strings.
template <std::size_t size>
std::string text_of(const std::array<char, size>& characters) {
    return {characters.begin(), std::find(characters.begin(), characters.end(), '\0')};
}

void send_descriptor(int channel, int descriptor) {
    char byte = 0;
    iovec data{&byte, 1};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
    msghdr message{nullptr, 0, &data, 1, control.data(), control.size(), 0};
    cmsghdr* header = CMSG_FIRSTHDR(&message);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    header->cmsg_len = CMSG_LEN(sizeof descriptor);
    std::memcpy(CMSG_DATA(header), &descriptor, sizeof descriptor);
    system_call(static_cast<int>(sendmsg(channel, &message, MSG_NOSIGNAL)), "reach the worker");
}

std::string last_lines(const std::string& output) {
    constexpr std::size_t most_lines = 10;
    constexpr std::size_t line_characters = 200;
    const std::vector<std::string> lines = split(trim(output), '\n');
    std::string text = lines.empty() ? "" : "\nThe last that it printed:";
    for (std::size_t i = lines.size() - std::min(lines.size(), most_lines); i < lines.size(); ++i) {
        text += "\n  | " + lines[i].substr(0, line_characters);
    }
    return text;
}

/// Why a worker ended without reporting a fault itself.
Finding explain_silence(const Outcome& outcome, const Limits& limits) {
    if (outcome.excess == Excess::memory)
        return {.kind = FindingKind::memory_limit, .title = "More memory than the sandbox allows"};
    if (outcome.excess == Excess::tasks)
        return {.kind = FindingKind::process_limit,
                .title = "More processes or threads than the sandbox allows"};
    if (outcome.excess == Excess::disk)
        return {.kind = FindingKind::disk_limit, .title = "More files written than the sandbox allows"};
    if (outcome.ending == Ending::timed_out) {
        return {
            .kind = FindingKind::timeout,
            .title = fmt::format("No answer within {:g} s", limits.time.count()),
            .advice =
                "Look for a loop that never ends, or a thread that waits for something that never comes."};
    }
    if (outcome.ending == Ending::flooded) {
        return {
            .kind = FindingKind::output_limit,
            .title = "More than 1 MiB of output",
            .advice = "A printf in a kernel runs once for each thread. Remove it, or print from one thread."};
    }
    if (outcome.ending == Ending::exited) {
        return {.kind = FindingKind::exit,
                .title = fmt::format("The program ended with status {} instead of returning", outcome.code)};
    }
    if (outcome.was_killed()) {
        return {.kind = FindingKind::machine,
                .title = "The system killed the worker, for lack of memory or to end the job"};
    }
    return {.kind = FindingKind::crash, .title = "Crash on the host", .detail = strsignal(outcome.code)};
}

}  // namespace

Worker::Worker(const Program& program, WorkerOptions options)
    : program_(program), options_(std::move(options)) {
    std::array<int, 2> ends{};
    system_call(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()), "create a socket");
    channel_ = Descriptor(ends[0]);
    Descriptor theirs(ends[1]);
    send_descriptor(channel_.get(), arena_.descriptor());

    Command command{.arguments = options_.launcher,
                    .folder = program.folder,
                    .environment = options_.environment,
                    .input = theirs.get()};
    command.arguments.push_back(program.executable.string());
    command.memory_limit = (options_.limits.memory + runtime_memory) * (options_.launcher.empty() ? 1 : 4);
    process_.emplace(program.guarded(command, options_.writable));
    theirs = Descriptor();
    if (!receive(set_up_limit)) throw MachineError("the worker did not start." + last_lines(output()));
}

CallReport Worker::run(Call& call, const CallOptions& options) {
    printed_before_ = output().size();
    usage_.reset();
    request_ = arena_.lay_out(call, options_.fenced ? guard_bytes : 0);
    request_.timed = options.timed;
    request_.launches = options.launches;
    request_.memory_limit = options_.limits.memory;
    arena_address_ = exchange(protocol::Step::load, call).arena_address;

    const auto start = std::chrono::steady_clock::now();
    const protocol::Reply reply = exchange(protocol::Step::call, call);
    const double observed = Seconds(std::chrono::steady_clock::now() - start).count() * 1e3;
    const bool credible = reply.milliseconds > 0 && reply.milliseconds <= observed;
    CallReport report{credible ? reply.milliseconds : observed,
                      observed,
                      reply.live_bytes,
                      reply.peak_bytes,
                      reply.lost_bytes,
                      reply.frames};
    usage_ = reply.usage;
    if (options.collect) {
        exchange(protocol::Step::collect, call);
        arena_.read_outputs(request_, call);
        report.damage = arena_.find_damage(request_, call);
    }
    return report;
}

double Worker::time_again(const Call& call) {
    return exchange(protocol::Step::call, call).milliseconds;
}

void Worker::add_printed_lines(Finding& finding) const {
    finding.detail =
        trim(finding.detail + with_real_names(program_, last_lines(output().substr(printed_before_))));
}

void Worker::close() {
    channel_ = Descriptor();
    process_->finish(exit_limit);
}

bool Worker::is_host_array(std::uint64_t address) const {
    return address - arena_address_ < request_.arena_size;
}

protocol::Reply Worker::exchange(protocol::Step step, const Call& call) {
    request_.step = step;
    send(channel_.get(), &request_, sizeof request_,
         MSG_NOSIGNAL | MSG_DONTWAIT);  // A dead worker shows below.
    const auto reply = receive(step == protocol::Step::call ? options_.limits.time : set_up_limit);
    if (reply && reply->fault[0] == '\0') return *reply;

    const Outcome& outcome = process_->finish(exit_limit);
    Finding finding = reply ? Finding{.kind = reported_kind(text_of(reply->fault)),
                                      .title = text_of(reply->title),
                                      .sites = sites_of(program_, reply->frames),
                                      .detail = text_of(reply->detail)}
                            : explain_silence(outcome, options_.limits);
    if (!reply && step != protocol::Step::call && outcome.ending == Ending::timed_out) {
        finding = {.kind = FindingKind::machine, .title = "The GPU did not answer while arrays were copied"};
    }
    finding.input = call.description;
    add_printed_lines(finding);
    throw Rejection(finding);
}

std::optional<protocol::Reply> Worker::receive(Seconds limit) {
    protocol::Reply reply{};
    if (!process_->await(channel_.get(), limit)) return std::nullopt;
    ssize_t size = recv(channel_.get(), &reply, sizeof reply, MSG_DONTWAIT);
    // A worker that ends with a request unread resets the socket. That is reported once, ahead of its last
    // reply.
    if (size < 0 && errno == ECONNRESET) size = recv(channel_.get(), &reply, sizeof reply, MSG_DONTWAIT);
    return size == sizeof reply ? std::optional(reply) : std::nullopt;
}

std::vector<Site> sites_of(const Program& program, const protocol::Frames& frames,
                           const std::string& action) {
    const std::optional<Site> site = site_on_stack(program, frames, action);
    return site ? std::vector{*site} : std::vector<Site>();
}

}  // namespace warplab
