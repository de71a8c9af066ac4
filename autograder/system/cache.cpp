#include "system/cache.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <mutex>
#include <tuple>
#include <vector>

namespace warplab {
namespace {

constexpr std::chrono::days longest_unused{60};

std::uintmax_t size_limit() {
    std::uint32_t megabytes = 512;
    const char* chosen = std::getenv("WARPLAB_CACHE_MB");
    const std::string_view digits = chosen != nullptr ? chosen : "";
    std::from_chars(digits.data(), digits.data() + digits.size(), megabytes);
    return std::uintmax_t{megabytes} << 20U;
}

/// It ends each entry. Unlike a key it need not be stable, and it must be quick over many megabytes.
std::string checksum_of(std::string_view content) {
    return fmt::format("{:016x}", std::hash<std::string_view>{}(content));
}

std::optional<std::string> fetch(const std::string& name) try {
    const fs::path file = cache_folder() / name;
    if (!fs::is_regular_file(file)) return std::nullopt;
    std::string content = read_file(file);
    const std::size_t end = content.size() - std::min(content.size(), checksum_of("").size());
    const std::string checksum = content.substr(end);
    content.resize(end);
    if (checksum != checksum_of(content)) return std::nullopt;
    std::error_code read_only;
    fs::last_write_time(file, fs::file_time_type::clock::now(), read_only);
    return content;
} catch (const std::runtime_error&) {
    return std::nullopt;
}

/// Removes the longest unused files until `room` more bytes fit. Abandoned drafts and other releases'
/// entries go the same way.
void evict(std::uintmax_t room) {
    std::vector<std::tuple<std::time_t, long, std::uintmax_t, fs::path>> files;
    for (const fs::path& file : fs::directory_iterator(cache_folder())) {
        struct stat status {};
        if (stat(file.c_str(), &status) == 0 && S_ISREG(status.st_mode) && file.extension() != ".lock")
            files.emplace_back(status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_size, file);
    }
    std::sort(files.rbegin(), files.rend());
    const std::time_t oldest = std::time(nullptr) - std::chrono::seconds(longest_unused).count();
    std::error_code gone;  // Another grader may be evicting too.
    for (std::uintmax_t total = room; const auto& [used, nanoseconds, size, file] : files) {
        total += size;
        if (total > size_limit() || used < oldest) fs::remove(file, gone);
    }
}

void store(const std::string& name, const std::string& content) try {
    const std::string entry = content + checksum_of(content);
    const bool fits = entry.size() <= size_limit();
    evict(fits ? entry.size() : 0);
    if (fits) write_file(cache_folder() / name, entry);
} catch (const std::runtime_error& error) {
    static std::once_flag said;
    std::call_once(
        said, [&] { fmt::print(stderr, "The cache is not kept, which costs time: {}\n", error.what()); });
}

/// Threads that want the same entry wait for the first of them to make it.
std::mutex& lock_for(const std::string& name) {
    static std::mutex listing;
    static std::map<std::string, std::mutex> locks;
    const std::lock_guard guard(listing);
    return locks[name];
}

}  // namespace

std::string cached(std::string_view kind, std::string_view key, const std::function<std::string()>& make,
                   const std::function<bool(std::string_view)>& is_current) {
    const std::string name = fmt::format("{}-{}.entry", kind, fingerprint(key));
    const std::lock_guard guard(lock_for(name));
    if (auto content = fetch(name); content && (!is_current || is_current(*content)))
        return std::move(*content);
    std::string content = make();
    store(name, content);
    return content;
}

std::string stamp_of(const fs::path& file) {
    struct stat status {};
    stat(file.c_str(), &status);
    return fmt::format("{} {} {}\n", file.string(), status.st_size, status.st_mtime);
}

}  // namespace warplab
