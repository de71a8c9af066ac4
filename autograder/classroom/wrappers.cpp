#include "classroom/wrappers.hpp"

#include <algorithm>

#include "classroom/labels.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

class Unwrapper {
public:
    using Files = std::vector<const SentFile*>;

    Unwrapper(const Directory& directory, const Course& course) : directory_(directory) {
        for (const Lesson& lesson : course) work_folders_.insert(lesson.folder);
    }

    /// Finds the depth of each file's sender. A folder that came with others beside it is a student's, and
    /// a second call knows those names.
    void descend(const Files& files, std::size_t depth) {
        std::map<std::string, Files> folders;
        for (const SentFile* file : files) {
            depths[file] = depth;
            if (file->arrival.path.size() > depth + 1) folders[file->arrival.path[depth]].push_back(file);
        }
        for (const auto& [name, inside] : folders) {
            const bool alone =
                std::ranges::all_of(inside, [&](auto* file) { return file->common_folders > depth; });
            if (is_wrapper(name, inside, depth, alone)) {
                descend(inside, depth + 1);
            } else if (!alone) {
                students_.insert(without_archive_ending(name));
            }
        }
    }

    std::map<const SentFile*, std::size_t> depths;

private:
    [[nodiscard]] bool is_student(const std::string& folder) const {
        const std::string name = without_archive_ending(folder);
        return students_.contains(name) || directory_.knows(name);
    }

    [[nodiscard]] bool is_wrapper(const std::string& name, const Files& inside, std::size_t depth,
                                  bool alone) const {
        if (!service_labels(name, true).empty() || is_student(name)) return false;
        std::map<std::string, bool> children;  // Whether each is a folder.
        for (const SentFile* file : inside)
            children[file->arrival.path[depth + 1]] = file->arrival.path.size() > depth + 2;
        std::size_t labelled = 0, folders = 0, students = 0, work = 0, kits = 0;
        for (const auto& [child, is_folder] : children) {
            const std::string lower = lower_case(child);
            if (!service_labels(child, is_folder).empty()) {
                ++labelled;
            } else if (work_folders_.contains(lower) || (!is_folder && lower.ends_with(".cu"))) {
                ++work;
            } else if (is_folder) {
                ++folders;
                students += is_student(child) ? 1 : 0;
                kits += lower.starts_with("warplab") ? 1 : 0;
            }
        }
        if (labelled > 1 && labelled == children.size()) return true;
        if (students > 1) return true;
        return alone && work == 0 && (labelled > 0 || students > 0 || (folders > 1 && kits != 1));
    }

    const Directory& directory_;
    std::set<std::string> work_folders_{"work", "starter", "solutions", "src"};
    std::set<std::string> students_;
};

}  // namespace

void remove_wrappers(std::vector<SentFile>& files, const Directory& directory, const Course& course) {
    Unwrapper::Files all;
    all.reserve(files.size());
    for (const SentFile& file : files) all.push_back(&file);
    Unwrapper unwrapper(directory, course);
    for (int pass = 0; pass < 2; ++pass) unwrapper.descend(all, 0);
    for (SentFile& file : files) {
        auto& path = file.arrival.path;
        path.erase(path.begin(), path.begin() + static_cast<std::ptrdiff_t>(unwrapper.depths.at(&file)));
    }
}

}  // namespace warplab
