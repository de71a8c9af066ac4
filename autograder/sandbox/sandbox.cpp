#include "sandbox/sandbox.hpp"

#include <fmt/format.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include "sandbox/cell.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

constexpr fs::perms open_folder = fs::perms(0755);
constexpr fs::perms open_file = fs::perms(0644);

/// A hidden folder may still be there, but empty. So a file in it is what must be out of reach.
fs::path sample_of(const fs::path& secret) {
    if (!fs::is_directory(secret)) return secret;
    for (const auto& entry : fs::recursive_directory_iterator(secret)) {
        if (entry.is_regular_file() && !entry.is_symlink()) return entry.path();
    }
    return secret / "none";
}

std::pair<Descriptor, int> listen_on_loopback() {
    Descriptor listener(system_call(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "create a socket"));
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    system_call(bind(listener.get(), generic, size), "listen on loopback");
    system_call(listen(listener.get(), 1), "listen on loopback");
    getsockname(listener.get(), generic, &size);
    return {std::move(listener), ntohs(address.sin_port)};
}

}  // namespace

void copy_for_all(const fs::path& from, const fs::path& to) {
    if (!fs::is_directory(from)) {
        fs::copy_file(from, to);
        fs::permissions(to, open_file);
        return;
    }
    fs::create_directory(to);
    fs::permissions(to, open_folder);
    for (const fs::path& entry : fs::directory_iterator(from)) copy_for_all(entry, to / entry.filename());
}

Sandbox::Sandbox(Isolation isolation, SandboxSettings settings)
    : isolation_(isolation), settings_(std::move(settings)) {
    std::erase_if(settings_.secrets, [](const fs::path& secret) { return !fs::exists(secret); });
    for (fs::path& secret : settings_.secrets) secret = fs::canonical(secret);
    fs::permissions(shared_.path(), open_folder);
    for (const char* part : {"include", "flags"})
        copy_for_all(kit_root() / "autograder" / "emulator" / part, shared_.path() / part);
    copy_for_all(kit_root() / "lessons" / "common", shared_.path() / "common");
    copy_for_all(emulator_library(), shared_.path() / emulator_library().filename());
}

std::string Sandbox::name() const {
    if (isolation_ == Isolation::wrapper) return "the wrapper " + settings_.wrapper.front();
    return isolation_ == Isolation::bubblewrap ? "bubblewrap" : "an unprivileged user";
}

std::string test_sandbox(const std::shared_ptr<const Sandbox>& sandbox) {
    constexpr const char* script = R"(
        { : <>"/dev/tcp/127.0.0.1/$1"; } 2>/dev/null && echo "it can use the network"
        touch "$TMPDIR/trial" || echo "it cannot write in its own folder"
        shift
        for (( ; $# > 0; )); do
            case $1 in
            tool) [[ -x $2 ]] || echo "it cannot run $2" ;;
            *) [[ ! -r $2 ]] || echo "it can read $1" ;;
            esac
            shift 2
        done
        echo tested)";
    const auto [listener, port] = listen_on_loopback();
    Command command{{"bash", "-c", script, "bash", std::to_string(port)}};
    for (const fs::path& tool : sandbox->settings().tools)
        command.arguments.insert(command.arguments.end(), {"tool", tool.string()});
    for (const fs::path& secret : sandbox->settings().secrets)
        command.arguments.insert(command.arguments.end(), {secret.string(), sample_of(secret).string()});
    try {
        Cell cell(sandbox);
        const Outcome outcome = run_command(cell.confine(command));
        std::vector<std::string> lines = split(trim(outcome.output), '\n');
        if (outcome.excess != Excess::none) return "even a shell exceeds the course file's limits";
        if (lines.empty()) return "it did not start";
        // A wrapper may print remarks of its own.
        if (lines.back() == "tested")
            std::erase_if(lines, [](const std::string& line) { return !line.starts_with("it "); });
        return join(lines, "; ");
    } catch (const MachineError& error) {
        return error.what();
    }
}

std::shared_ptr<const Sandbox> open_sandbox(const SandboxSettings& settings) {
    std::vector<Isolation> choices{settings.wrapper.empty() ? Isolation::bubblewrap : Isolation::wrapper};
    if (settings.wrapper.empty() && geteuid() == 0) choices.push_back(Isolation::user);
    std::string tried;
    for (const Isolation isolation : choices) {
        auto sandbox = std::make_shared<const Sandbox>(isolation, settings);
        const std::string fault = test_sandbox(sandbox);
        if (fault.empty()) return sandbox;
        tried += fmt::format("\n  With {}: {}.", sandbox->name(), fault);
        if (isolation == Isolation::user && fault.find("it can read") != std::string::npos)
            tried += "\n    Close those to other users with `chmod o-rwx`, or a folder above them.";
    }
    throw MachineError(fmt::format(
        "students' code cannot be isolated here.{}\nInstall bubblewrap and allow it user namespaces. On "
        "Ubuntu "
        "24.04 that takes AppArmor's bwrap-userns-restrict profile, even for root: see docs/isolation.md. Or "
        "name a `wrapper` in the course file. For files that you trust, pass --no-sandbox.",
        tried));
}

}  // namespace warplab
