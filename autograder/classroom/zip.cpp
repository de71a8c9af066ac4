#include "classroom/zip.hpp"

#include "classroom/libarchive.hpp"
#include "system/errors.hpp"

namespace warplab {

std::string zipped(const FileTree& files) {
    const Utf8Names names;
    const ScratchFolder scratch;
    const fs::path draft = scratch.path() / "draft.zip";
    const Archive zip(archive_write_new(), archive_free);
    const auto require = [&](bool done) {
        if (!done) throw MachineError("cannot write the zip: " + error_of(zip));
    };
    archive_write_set_format_zip(zip.get());
    require(archive_write_open_filename(zip.get(), draft.c_str()) == ARCHIVE_OK);
    for (const auto& [path, content] : files) {
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                                  archive_entry_free);
        archive_entry_set_pathname(entry.get(), path.c_str());
        archive_entry_set_mode(entry.get(), AE_IFREG | (content.starts_with("#!") ? 0755U : 0644U));
        archive_entry_set_size(entry.get(), std::ssize(content));
        require(archive_write_header(zip.get(), entry.get()) == ARCHIVE_OK);
        require(archive_write_data(zip.get(), content.data(), content.size()) == std::ssize(content));
    }
    require(archive_write_close(zip.get()) == ARCHIVE_OK);
    return read_file(draft);
}

}  // namespace warplab
