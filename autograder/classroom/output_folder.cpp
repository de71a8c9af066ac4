#include "classroom/output_folder.hpp"

#include <fmt/format.h>

namespace warplab {

fs::path OutputFolder::backup_folder() const {
    return fs::path("backup") / fmt::format("before-run-{}", record_.run);
}

std::vector<std::string> OutputFolder::make_room(const FileTree& files, const std::set<fs::path>& kept) {
    std::set<fs::path> paths;
    for (const auto& entry : files) paths.insert(entry.first);
    for (const auto& entry : record_.outputs) paths.insert(entry.first);
    std::vector<std::string> moved;
    for (const fs::path& path : paths) {
        const fs::path file = out_ / path;
        const bool wanted = files.contains(path);
        if ((!wanted && kept.contains(path)) || !lies_in(file.lexically_normal(), out_)) continue;
        const auto written = record_.outputs.extract(path);
        const fs::file_status status = fs::symlink_status(file);
        if (!fs::exists(status)) continue;
        const std::string content = fs::is_regular_file(status) ? read_file(file) : "";
        const bool own =
            fs::is_regular_file(status) &&
            ((written && written.mapped() == fingerprint(content)) || (wanted && files.at(path) == content));
        if (!own) {
            fs::path copy = out_ / backup_folder() / path;
            while (fs::exists(fs::symlink_status(copy))) copy += "~";
            fs::create_directories(copy.parent_path());
            fs::rename(file, copy);
            moved.push_back(path);
        } else if (!wanted) {
            fs::remove(file);
        }
        std::error_code not_empty;
        for (fs::path folder = path.parent_path(); !wanted && folder.has_parent_path();
             folder = folder.parent_path())
            fs::remove(out_ / folder, not_empty);
    }
    return moved;
}

void OutputFolder::write(const FileTree& files) {
    for (const auto& [path, content] : files) {
        fs::create_directories((out_ / path).parent_path());
        write_file(out_ / path, content);
        record_.outputs[path] = fingerprint(content);
    }
}

}  // namespace warplab
