// Where the kit's files are, and whole-file reading and writing.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace warplab {

namespace fs = std::filesystem;

/// The folder that holds lessons/, starter/ and datasets/.
fs::path kit_root();

/// Where a user's own things go, such as work/: the kit itself, or ~/warplab for an installed one.
fs::path home_folder();

/// A file in the kit's datasets/ folder.
fs::path dataset(const std::string& name);

fs::path own_program();

fs::path emulator_library();

/// Holds the parts of the program that are loaded when a command needs them.
fs::path modules_folder();

/// Where compiled objects and baseline times are kept: $XDG_CACHE_HOME/warplab or ~/.cache/warplab.
fs::path cache_folder();

/// Whether the path is the folder or lies below it. Only their names are compared.
bool lies_in(const fs::path& path, const fs::path& folder);

/// The path as a person would type it from the current folder.
std::string display_path(const fs::path& path);

/// The first executable of this name on the PATH.
std::optional<fs::path> find_program(std::string_view name);

/// Throws InputError, with the system's reason, if the file cannot be read.
std::string read_file(const fs::path& path);

/// As above for a user's file, which is refused unread if it is past the limit or has no size, like a pipe.
std::string read_file(const fs::path& path, std::uintmax_t limit);

/// Replaces the file in one step, so that a failure leaves the old one whole. Throws InputError.
void write_file(const fs::path& path, std::string_view content);

/// A short name for some content, which is the same on every machine and in every release.
std::string fingerprint(std::string_view content);

/// Of the names and contents of all files at any depth, but for the pages. A missing folder counts as empty.
std::string folder_fingerprint(const fs::path& folder);

/// Whether a stored fingerprint is that of this content. It may be of the first release's shorter kind.
bool has_fingerprint(std::string_view content, const std::string& stored);

/// A private temporary folder that is removed with its owner, or when a signal ends the program.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    [[nodiscard]] const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

}  // namespace warplab
