#include "system/files.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <fstream>
#include <set>
#include <sstream>

#include "system/errors.hpp"
#include "system/interruption.hpp"
#include "system/text.hpp"

namespace warplab {

fs::path own_program() {
    static const fs::path program = fs::read_symlink("/proc/self/exe");
    return program;
}

fs::path kit_root() {
    static const fs::path installed = own_program().parent_path().parent_path() / "share" / "warplab";
    return fs::exists(installed / "lessons") ? installed : WARPLAB_KIT_ROOT;
}

fs::path home_folder() {
    if (kit_root() == WARPLAB_KIT_ROOT) return kit_root();
    const char* home = std::getenv("HOME");
    return home != nullptr ? fs::path(home) / "warplab" : fs::current_path();
}

fs::path dataset(const std::string& name) {
    return kit_root() / "datasets" / name;
}

fs::path emulator_library() {
    return own_program().parent_path().parent_path() / "lib" / "warplab" / "libwarplab_emulator.so";
}

fs::path modules_folder() {
    return emulator_library().parent_path() / "modules";
}

fs::path cache_folder() {
    const char* cache = std::getenv("XDG_CACHE_HOME");
    const char* home = std::getenv("HOME");
    fs::path folder = kit_root() / ".cache";
    if (cache != nullptr && *cache != '\0') {
        folder = fs::absolute(cache);
    } else if (home != nullptr && *home != '\0') {
        folder = fs::path(home) / ".cache";
    }
    folder /= "warplab";
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) {
        throw MachineError(fmt::format("cannot create {}: {}. Set XDG_CACHE_HOME to a writable folder.",
                                       folder.string(), error.message()));
    }
    return folder;
}

bool lies_in(const fs::path& path, const fs::path& folder) {
    const fs::path way = path.lexically_relative(folder);
    return !way.empty() && *way.begin() != "..";
}

std::string display_path(const fs::path& path) {
    const fs::path full = fs::absolute(path).lexically_normal();
    const fs::path here = fs::current_path();
    return (lies_in(full, here) ? full.lexically_relative(here) : full).string();
}

std::optional<fs::path> find_program(std::string_view name) {
    const char* path = std::getenv("PATH");
    for (const std::string& folder : split(path != nullptr ? path : "", ':')) {
        fs::path candidate = fs::absolute(fs::path(folder) / name);
        if (access(candidate.c_str(), X_OK) == 0 && !fs::is_directory(candidate)) return candidate;
    }
    return std::nullopt;
}

std::string read_file(const fs::path& path) {
    std::error_code ignored;  // Opening the file gives the reason.
    if (fs::is_directory(path, ignored))
        throw InputError(fmt::format("{} is a folder, not a file", path.string()));
    std::ifstream file(path, std::ios::binary);
    if (!file) throw InputError(fmt::format("cannot read {}: {}", path.string(), std::strerror(errno)));
    // The size is only a hint: a pipe has none, and a file may be growing.
    const std::uintmax_t size = fs::file_size(path, ignored);
    std::string content(ignored ? 0 : size, '\0');
    content.resize(static_cast<std::size_t>(file.read(content.data(), std::ssize(content)).gcount()));
    std::ostringstream rest;
    rest << file.rdbuf();
    content += rest.view();
    return content;
}

std::string read_file(const fs::path& path, std::uintmax_t limit) {
    std::error_code unreadable;  // Reading the file gives the reason.
    if (fs::is_other(path, unreadable)) {
        throw InputError(fmt::format("{} is a pipe or a device. Save the data to a file.", path.string()));
    }
    if (const auto size = fs::file_size(path, unreadable); !unreadable && size > limit) {
        throw InputError(fmt::format("{} has {}, and the limit is {} MiB.", path.string(),
                                     counted(size, "byte"), limit >> 20U));
    }
    return read_file(path);
}

void write_file(const fs::path& path, std::string_view content) {
    if (path == "/dev/stdout") {  // Opening it again would empty a file that it is appended to.
        fmt::print("{}", content);
        return;
    }
    // A device or a pipe is written to: renaming would replace it.
    // So is a path that cannot be examined: opening it gives the reason.
    std::error_code ignored;
    const fs::file_type type = fs::status(path, ignored).type();
    const bool replace = type == fs::file_type::not_found || type == fs::file_type::regular;
    const fs::path target = replace ? fs::weakly_canonical(path) : path;
    const fs::path draft = replace ? fs::path(fmt::format("{}.{}.tmp", target.string(), gettid())) : target;
    std::ofstream file(draft, std::ios::binary);
    file.write(content.data(), static_cast<std::streamsize>(content.size()));
    file.close();
    if (replace && type == fs::file_type::regular)
        fs::permissions(draft, fs::status(target).permissions(), ignored);
    if (file && (!replace || std::rename(draft.c_str(), target.c_str()) == 0)) return;
    const std::string reason = std::strerror(errno);
    if (replace) unlink(draft.c_str());
    throw InputError(fmt::format("cannot write {}: {}", path.string(), reason));
}

std::string fingerprint(std::string_view content) {
    __extension__ using Wide = unsigned __int128;  // FNV-1a, with the constants for 128 bits.
    constexpr Wide prime = (Wide{1} << 88U) + 0x13B;
    Wide hash = Wide{0x6C62272E07BB0142} << 64U | 0x62B821756295C58D;
    for (const char c : content) hash = (hash ^ static_cast<unsigned char>(c)) * prime;
    return fmt::format("{:016x}{:016x}", static_cast<std::uint64_t>(hash >> 64U),
                       static_cast<std::uint64_t>(hash));
}

std::string folder_fingerprint(const fs::path& folder) {
    std::error_code missing;
    std::string all;
    for (const fs::path& entry : std::set<fs::path>(fs::directory_iterator(folder, missing), {})) {
        if (entry.extension() == ".md" || entry.filename().string().starts_with('.')) continue;
        all += entry.filename().string() + "/";
        if (fs::is_regular_file(entry, missing)) all += fingerprint(read_file(entry));
        if (fs::is_directory(entry, missing)) all += folder_fingerprint(entry);
    }
    return fingerprint(all);
}

bool has_fingerprint(std::string_view content, const std::string& stored) {
    return stored == fingerprint(content) ||
           stored == fmt::format("{:016x}", std::hash<std::string_view>{}(content));
}

ScratchFolder::ScratchFolder() {
    std::error_code error;
    const fs::path parent = fs::temp_directory_path(error);
    if (error) {
        throw MachineError(
            fmt::format("no temporary folder: {}. Set TMPDIR to a writable folder.", error.message()));
    }
    std::string name = fs::absolute(parent / "warplab-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) {
        throw MachineError(fmt::format("cannot create {}: {}", name, std::strerror(errno)));
    }
    path_ = name;
    replace_folder(nullptr, path_.c_str());
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
    replace_folder(path_.c_str(), nullptr);
}

}  // namespace warplab
