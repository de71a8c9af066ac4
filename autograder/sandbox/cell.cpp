#include "sandbox/cell.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <sys/sysinfo.h>

#include <algorithm>
#include <map>
#include <set>

#include "system/text.hpp"

namespace warplab {
namespace {

using Arguments = std::vector<std::string>;

constexpr std::size_t most_tasks = 256;
constexpr std::size_t most_disk = std::size_t{256} << 20U;

void extend(Arguments& arguments, const Arguments& more) {
    arguments.insert(arguments.end(), more.begin(), more.end());
}

std::set<uid_t> users_with_processes() {
    std::set<uid_t> users;
    for (const fs::path& process : fs::directory_iterator("/proc")) {
        struct stat state {};
        if (stat(process.c_str(), &state) == 0) users.insert(state.st_uid);
    }
    return users;
}

/// A user from the range that systemd keeps for passing users. A lock on one byte reserves it, also against
/// graders that run side by side. Killed processes count against their user's limit until the system reaps
/// them, so a user who has any is passed over.
uid_t reserve_user(const Descriptor& locks) {
    constexpr uid_t first = 61184;
    constexpr uid_t last = 65519;
    const std::set<uid_t> busy = users_with_processes();
    for (uid_t user = last; user >= first; --user) {
        struct flock byte {
            F_WRLCK, SEEK_SET, user, 1, 0
        };
        if (!busy.contains(user) && fcntl(locks.get(), F_OFD_SETLK, &byte) == 0) return user;
    }
    throw MachineError("no unprivileged user is free");
}

/// The system's and the tools' folders, read-only, with each secret in them covered up.
Arguments visible_system(const SandboxSettings& settings) {
    std::map<fs::path, bool> shown;  // In order, so that a folder comes before what it holds.
    for (const char* path : {"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives",
                             "/etc/ld.so.cache", "/etc/debian_version", "/etc/nvcc.profile"})
        shown[path] = true;
    if (settings.gpu) shown["/sys"] = true;
    const auto show = [&](const fs::path& folder) {
        const auto holds = [&](const auto& entry) { return lies_in(folder, entry.first); };
        const bool too_wide = lies_in(fs::temp_directory_path(), folder);
        if (folder.is_absolute() && !too_wide && std::none_of(shown.begin(), shown.end(), holds))
            shown[folder] = true;
    };
    for (const fs::path& tool : settings.tools) {
        for (const fs::path& program : {tool, fs::canonical(tool)}) {
            const fs::path folder = program.parent_path();
            show(folder.filename() == "bin" ? folder.parent_path() : folder);
        }
    }
    // A cluster's module keeps its compiler's libraries apart from it.
    const char* libraries = std::getenv("LD_LIBRARY_PATH");
    for (const std::string& folder : split(libraries != nullptr ? libraries : "", ':')) show(folder);
    for (const fs::path& secret : settings.secrets) {
        const auto holds = [&](const auto& entry) { return entry.second && lies_in(secret, entry.first); };
        if (std::any_of(shown.begin(), shown.end(), holds)) shown[secret] = false;
    }
    Arguments arguments;
    for (const auto& [path, visible] : shown) {
        if (visible) {
            extend(arguments, {"--ro-bind-try", path, path});
        } else if (fs::is_directory(path)) {
            extend(arguments, {"--tmpfs", path, "--remount-ro", path});
        } else {
            extend(arguments, {"--ro-bind", "/dev/null", path});
        }
    }
    return arguments;
}

Arguments bubblewrap_for(const Sandbox& sandbox, const fs::path& cell, const fs::path& temporary,
                         const std::vector<fs::path>& writable) {
    Arguments arguments{"bwrap", "--unshare-all", "--die-with-parent", "--proc", "/proc", "--dev", "/dev"};
    extend(arguments, {"--bind", temporary, "/tmp", "--bind", temporary, "/dev/shm"});
    extend(arguments, visible_system(sandbox.settings()));
    for (const fs::path& device : fs::directory_iterator("/dev")) {
        const std::string name = device.filename();
        if (sandbox.settings().gpu && (name.starts_with("nvidia") || name == "dxg"))
            extend(arguments, {"--dev-bind", device, device});
    }
    for (const fs::path& path : {sandbox.shared_folder(), cell}) extend(arguments, {"--ro-bind", path, path});
    for (const fs::path& path : writable) extend(arguments, {"--bind", path, path});
    extend(arguments, {"--remount-ro", "/dev", "--remount-ro", "/", "--"});
    return arguments;
}

Arguments wrapper_for(const Sandbox& sandbox, const fs::path& cell) {
    Arguments arguments;
    for (const std::string& word : sandbox.settings().wrapper)
        arguments.push_back(replace_all(replace_all(word, "{folder}", cell.string()), "{kit}",
                                        sandbox.shared_folder().string()));
    return arguments;
}

/// The kernel's own limit backs up the watchdog. It may count all of a shared user's tasks.
std::size_t task_limit(bool own_user) {
    struct sysinfo system {};
    sysinfo(&system);
    return most_tasks + 32 + (own_user ? 0 : system.procs);
}

}  // namespace

Cell::Cell(std::shared_ptr<const Sandbox> sandbox) : sandbox_(std::move(sandbox)) {
    if (geteuid() != 0 || sandbox_->isolation() == Isolation::wrapper) return;
    const fs::path locks = cache_folder() / "users.lock";
    user_lock_ = Descriptor(
        system_call(open(locks.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600), "open " + locks.string()));
    user_ = reserve_user(user_lock_);
    seal(folder());
}

void Cell::lend(const fs::path& path) const {
    if (user_) system_call(lchown(path.c_str(), *user_, *user_), "hand a file to an unprivileged user");
}

void Cell::seal(const fs::path& path) const {
    if (!user_) return;
    system_call(lchown(path.c_str(), 0, *user_), "share a folder with an unprivileged user");
    fs::permissions(path, fs::perms(0750));
}

Command Cell::confine(Command command, const std::vector<fs::path>& writable) {
    const Isolation isolation = sandbox_->isolation();
    const fs::path temporary = folder() / fmt::format("tmp-{}", commands_++);
    fs::create_directory(temporary);
    lend(temporary);
    for (const fs::path& path : writable) lend(path);

    Arguments arguments;
    if (isolation == Isolation::bubblewrap)
        arguments = bubblewrap_for(*sandbox_, folder(), temporary, writable);
    if (isolation == Isolation::wrapper) arguments = wrapper_for(*sandbox_, folder());
    const std::string own = isolation == Isolation::bubblewrap ? "/tmp" : temporary.string();
    extend(arguments,
           {"prlimit", fmt::format("--nproc={}", task_limit(user_.has_value())), "--", "env", "-i", "-C",
            command.folder.empty() ? folder() : command.folder, "HOME=" + own, "TMPDIR=" + own});
    for (const char* name : {"PATH", "LD_LIBRARY_PATH", "CUDA_VISIBLE_DEVICES", "CUDA_DEVICE_ORDER",
                             "NVCC_CCBIN", "NVCC_APPEND_FLAGS", "NVCC_PREPEND_FLAGS"}) {
        if (const char* value = std::getenv(name)) arguments.push_back(fmt::format("{}={}", name, value));
    }
    extend(arguments, std::exchange(command.environment, {}));
    extend(arguments, command.arguments);

    command.arguments = arguments;
    command.folder = folder();
    command.confinement = {
        user_, isolation == Isolation::user, {sandbox_->settings().memory, most_tasks, most_disk}, folder()};
    return command;
}

}  // namespace warplab
