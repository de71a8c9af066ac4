// The handler may interrupt anything, malloc included, so it makes only system calls.
#include "system/interruption.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstddef>
#include <cstring>
#include <mutex>
#include <string_view>

namespace warplab {
namespace {

template <class T>
using Slots = std::array<std::atomic<T>, 1024>;

Slots<pid_t> live_groups;
Slots<const char*> live_folders;
std::atomic<bool> interrupted;

/// Follows no link. Returns whether the entry is gone.
bool remove_tree(int parent, const char* name, int depth_left) {
    if (unlinkat(parent, name, 0) == 0 || errno == ENOENT) return true;
    const int folder = depth_left > 0 ? openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW) : -1;
    if (folder < 0) return false;
    std::array<char, 1024> entries{};
    for (long size = 0; (size = syscall(SYS_getdents64, folder, entries.data(), entries.size())) > 0;) {
        unsigned short length = 0;
        for (const char* entry = entries.data(); entry < entries.data() + size; entry += length) {
            std::memcpy(&length, entry + offsetof(dirent64, d_reclen), sizeof length);
            const std::string_view child = entry + offsetof(dirent64, d_name);
            if (child != "." && child != "..") remove_tree(folder, child.data(), depth_left - 1);
        }
    }
    close(folder);
    return unlinkat(parent, name, AT_REMOVEDIR) == 0;
}

void clean_up_and_end(int number) {
    constexpr int deepest = 64;
    constexpr int attempts = 5;  // A child that is being killed may still write a file.
    constexpr int pause_ms = 10;
    interrupted = true;
    for (const std::atomic<pid_t>& group : live_groups) {
        if (const pid_t id = group; id > 0) kill(-id, SIGKILL);
    }
    for (const std::atomic<const char*>& folder : live_folders) {
        const char* path = folder;
        for (int i = 0; path != nullptr && i < attempts && !remove_tree(AT_FDCWD, path, deepest); ++i)
            poll(nullptr, 0, pause_ms);
    }
    std::signal(number, SIG_DFL);
    std::raise(number);
}

void install_handler() {
    static std::once_flag installed;
    std::call_once(installed, [] {
        for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
            if (std::signal(number, clean_up_and_end) == SIG_IGN) std::signal(number, SIG_IGN);
        }
    });
}

template <class T>
void replace_slot(Slots<T>& slots, T old_value, T new_value) {
    install_handler();
    for (std::atomic<T>& slot : slots) {
        if (T expected = old_value; slot.compare_exchange_strong(expected, new_value)) break;
    }
    while (interrupted) pause();
}

}  // namespace

void replace_group(pid_t old_id, pid_t new_id) {
    replace_slot(live_groups, old_id, new_id);
}

void replace_folder(const char* old_path, const char* new_path) {
    replace_slot(live_folders, old_path, new_path);
}

}  // namespace warplab
