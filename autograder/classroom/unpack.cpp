#include "classroom/unpack.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <set>

#include "classroom/libarchive.hpp"
#include "system/errors.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

using Parts = std::vector<std::string>;

/// Ends the reading of one file or archive.
struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Returns the whole of a file, or throws a Refusal if it has more bytes than this.
using Reader = std::function<std::string(std::size_t limit)>;

Refusal past_limit(std::string_view what, std::size_t bytes) {
    return Refusal{
        fmt::format("{} more than the limit of {:g} MiB", what, static_cast<double>(bytes) / (1U << 20U))};
}

bool is_litter(const std::string& name) {
    static const std::set<std::string> litter{
        "__macosx", ".git", ".ds_store", "thumbs.db", "desktop.ini", "compile_flags.txt", "progress.json"};
    return name.starts_with("._") || litter.contains(lower_case(name));
}

bool is_source_name(const std::string& name) {
    static const std::set<fs::path> extensions{".cu", ".cuh", ".h", ".hpp", ".inc"};
    return extensions.contains(fs::path(lower_case(name)).extension());
}

/// An entry's folders and name. Throws a Refusal if it leads out of its archive's folder.
Parts parts_of(const std::string& name) {
    const std::string path = replace_all(name, "\\", "/");
    Parts parts = split(path, '/');
    const bool has_drive = !parts.empty() && parts.front().size() == 2 && parts.front().back() == ':';
    if (path.starts_with('/') || has_drive || std::count(parts.begin(), parts.end(), "..") > 0)
        throw Refusal("the path " + name + " leads out of its folder");
    std::erase_if(parts, [](const std::string& part) { return part.empty() || part == "."; });
    return parts;
}

Archive new_reader() {
    Archive reader(archive_read_new(), archive_free);
    archive_read_support_format_zip(reader.get());
    archive_read_support_format_tar(reader.get());
    archive_read_support_format_7zip(reader.get());
    archive_read_support_filter_gzip(reader.get());
    return reader;
}

/// The header's size may be missing or false, so the bytes are counted too.
std::string read_entry(const Archive& reader, archive_entry* entry, std::size_t limit) {
    if (static_cast<std::size_t>(archive_entry_size(entry)) > limit) throw past_limit("it has", limit);
    std::string content;
    std::array<char, 1U << 16U> block{};
    while (const la_ssize_t size = archive_read_data(reader.get(), block.data(), block.size())) {
        if (size < 0) throw Refusal("it cannot be unpacked: " + error_of(reader));
        content.append(block.data(), static_cast<std::size_t>(size));
        if (content.size() > limit) throw past_limit("it has", limit);
    }
    return content;
}

class Unpacker {
public:
    explicit Unpacker(const UnpackLimits& limits) : limits_(limits) {}

    void read_folder(const fs::path& folder, const Parts& above) {
        std::error_code error;
        const std::set<fs::path> files(fs::directory_iterator(folder, error), {});
        if (error) refuse(above, "it cannot be read: " + error.message());
        if (files.empty() && !error && !above.empty())
            arrivals.push_back({joined(above, {""}), "", "the folder is empty"});
        for (const fs::path& file : files) {
            const Parts path = joined(above, {file.filename()});
            const fs::file_status status = fs::symlink_status(file);
            if (is_litter(path.back())) continue;
            if (fs::is_directory(status) && path.size() <= limits_.folders) {
                read_folder(file, path);
                continue;
            }
            take_alone(path, fs::is_regular_file(status) || fs::is_directory(status), [&](std::size_t limit) {
                if (fs::file_size(file) > limit) throw past_limit("it has", limit);
                try {
                    return read_file(file);
                } catch (const InputError&) {
                    throw Refusal("it cannot be read");
                }
            });
        }
    }

    void read_archive(const Archive& reader, const Parts& above, std::size_t nesting) {
        archive_entry* entry = nullptr;
        for (int status = 0; (status = archive_read_next_header(reader.get(), &entry)) != ARCHIVE_EOF;) {
            if (status < ARCHIVE_WARN) throw Refusal("it cannot be unpacked: " + error_of(reader));
            const char* given = archive_entry_pathname(entry);
            const std::string name = given != nullptr ? given : "(a name that cannot be read)";
            if (nesting > 0) spend(static_cast<std::size_t>(archive_entry_size(entry)));
            Parts path;
            try {
                path = joined(above, parts_of(name));
            } catch (const Refusal& refusal) {
                if (nesting > 0) throw;
                refuse({name}, refusal.what());
            }
            if (path.empty() || archive_entry_filetype(entry) == AE_IFDIR ||
                std::any_of(path.begin(), path.end(), is_litter))
                continue;
            const bool plain =
                archive_entry_filetype(entry) == AE_IFREG && archive_entry_hardlink(entry) == nullptr;
            const Reader read = [&](std::size_t limit) { return read_entry(reader, entry, limit); };
            nesting == 0 ? take_alone(path, plain, read) : take(path, plain, read, nesting);
        }
    }

    std::vector<Arrival> arrivals;

private:
    static Parts joined(Parts path, const Parts& more) {
        path.insert(path.end(), more.begin(), more.end());
        return path;
    }

    void refuse(const Parts& path, const std::string& cause) { arrivals.push_back({path, "", cause, true}); }

    void spend(std::size_t bytes) {
        if (++spent_.entries > limits_.entries)
            throw Refusal(
                fmt::format("it has more than the limit of {} files", with_commas(limits_.entries)));
        if (bytes > limits_.unpacked_bytes - spent_.unpacked)
            throw past_limit("it unpacks to", limits_.unpacked_bytes);
        spent_.unpacked += bytes;
    }

    /// For a file of the class's own folder or archive. Its refusal takes back all that came out of it.
    void take_alone(const Parts& path, bool plain, const Reader& read) {
        const std::size_t before = arrivals.size();
        spent_ = {};
        try {
            take(path, plain, read, 0);
        } catch (const Refusal& refusal) {
            arrivals.resize(before);
            refuse(path, refusal.what());
        }
    }

    void take(const Parts& path, bool plain, const Reader& read, std::size_t nesting) {
        if (path.size() > limits_.folders)
            throw Refusal(fmt::format("it goes deeper than the limit of {} folders", limits_.folders));
        if (!plain) {
            refuse(path, "it is a link or a device, and is not followed");
        } else if (is_archive_name(path.back())) {
            if (nesting == limits_.nesting)
                throw Refusal(fmt::format("it nests more than the limit of {} archives", limits_.nesting));
            const std::string bytes = read(limits_.archive_bytes);
            spend(bytes.size());
            const Archive reader = new_reader();
            if (archive_read_open_memory(reader.get(), bytes.data(), bytes.size()) != ARCHIVE_OK)
                throw Refusal("it cannot be unpacked: " + error_of(reader));
            const std::size_t before = arrivals.size();
            read_archive(reader, path, nesting + 1);
            if (arrivals.size() == before) refuse(path, "the archive is empty");
        } else if (!is_source_name(path.back())) {
            take_other(path, read);
        } else {
            take_source(path, read);
        }
    }

    /// A kernel is kept also from a file such as answer.txt.
    void take_other(const Parts& path, const Reader& read) {
        static const std::set<fs::path> endings{"", ".txt", ".c", ".cc", ".cpp", ".cxx", ".cuda"};
        arrivals.push_back({path, "", "it is not a .cu file or a header"});
        if (!endings.contains(fs::path(lower_case(path.back())).extension())) return;
        try {
            const std::string content = read(limits_.source_bytes);
            std::string letters = content;
            std::erase(letters, '\0');
            if (letters.find("__global__") == std::string::npos || content.starts_with("\177ELF")) return;
            arrivals.back() = text_file(path, content);
            spent_.kept += content.size();
        } catch (const Refusal&) {  // It is too large to be code, and stays listed.
        }
        if (spent_.kept > limits_.kept_bytes) throw past_limit("its source files have", limits_.kept_bytes);
    }

    static Arrival text_file(const Parts& path, const std::string& content) {
        if (content.find('\0') == std::string::npos) return {path, content};
        return {path, "", "it is UTF-16 or not text at all, and must be saved as UTF-8", true};
    }

    void take_source(const Parts& path, const Reader& read) {
        // A copy of the kit holds megabytes of the grader's own sources.
        const auto kit = std::find(path.begin(), path.end() - 1, "autograder");
        if (path.end() - kit > 2 && (kit[1] == "tests" || kit[1] == "emulator")) {
            arrivals.push_back({path, "", "it belongs to the kit"});
            return;
        }
        try {
            arrivals.push_back(text_file(path, read(limits_.source_bytes)));
        } catch (const Refusal& refusal) {
            refuse(path, refusal.what());
            spent_.kept += limits_.source_bytes;
        }
        spent_.kept += arrivals.back().content.size();
        if (spent_.kept > limits_.kept_bytes) throw past_limit("its source files have", limits_.kept_bytes);
    }

    UnpackLimits limits_;
    struct {
        std::size_t entries = 0;
        std::size_t unpacked = 0;
        std::size_t kept = 0;
    } spent_;
};

}  // namespace

bool is_archive_name(const std::string& name) {
    const std::string lower = lower_case(name);
    const std::array endings{".zip", ".tar", ".tar.gz", ".tgz", ".7z"};
    return std::any_of(endings.begin(), endings.end(), [&](const char* end) { return lower.ends_with(end); });
}

std::vector<Arrival> unpack(const fs::path& source, const UnpackLimits& limits) {
    const Utf8Names names;
    Unpacker unpacker(limits);
    if (fs::is_directory(source)) {
        unpacker.read_folder(source, {});
        return std::move(unpacker.arrivals);
    }
    const Archive reader = new_reader();
    try {
        if (archive_read_open_filename(reader.get(), source.c_str(), 1U << 16U) != ARCHIVE_OK)
            throw Refusal(error_of(reader));
        unpacker.read_archive(reader, {}, 0);
    } catch (const Refusal& refusal) {
        throw InputError(
            fmt::format("{} is neither a folder nor a whole zip: {}", source.string(), refusal.what()));
    }
    return std::move(unpacker.arrivals);
}

}  // namespace warplab
