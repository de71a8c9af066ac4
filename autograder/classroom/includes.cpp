#include "classroom/includes.hpp"

#include <algorithm>

#include "classroom/file_names.hpp"
#include "system/pattern.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

constexpr std::size_t most_headers = 64;
constexpr std::size_t longest_include = 200;

fs::path folder_of(const SentFile& file) {
    return fs::path(join(file.arrival.path, "/")).parent_path();
}

/// The file at that place or else, since Canvas and Moodle drop folders, one of that name. Of several
/// versions it takes the one that came with `main`, or the latest.
const SentFile* find_header(const SentFile& main, const fs::path& path,
                            const std::vector<const SentFile*>& files) {
    const fs::path folder = (folder_of(main) / path).lexically_normal().parent_path();
    const auto rank = [&](const SentFile* file) {
        return std::tuple(folder_of(*file) == folder, file->last_run == main.last_run, file->upload,
                          file->first_run, file->arrival.path.back() == path.filename());
    };
    const SentFile* found = nullptr;
    for (const SentFile* file : files) {
        if (file->sender != main.sender || is_of_kit(*file) || !has_name(*file, path.filename())) continue;
        const bool placed = folder_of(*file) == folder || folder_of(*file) == folder_of(main);
        if (placed && (found == nullptr || rank(file) > rank(found))) found = file;
    }
    return found;
}

/// A path into the kit, such as ../../lessons/01-vector/vector.hpp, works for `check` in a student's own kit.
bool leads_to_lesson(const fs::path& path, const Exercise& exercise) {
    const fs::path folder = ("work" / exercise.file.parent_path() / path).lexically_normal().parent_path();
    return folder == "lessons/common" || folder == fs::path("lessons") / exercise.lesson;
}

}  // namespace

std::set<const SentFile*> add_includes(const SentFile& main, const std::vector<const SentFile*>& files,
                                       Work& work) {
    // Only the file has a dot in its name, so that no header can stand where another needs a folder.
    static const Pattern include(R"re(^\s*#\s*include\s*["<]((?:(?:\.\.?|[^/.">]+)/)*[^/">]+\.\w+)[">])re");
    std::set<const SentFile*> meant;
    for (std::vector<fs::path> unread{work.files.begin()->first}; !unread.empty();) {
        const fs::path from = unread.back();
        unread.pop_back();
        for (const std::string& line : split(work.files.at(from), '\n')) {
            const auto match =
                line.find("include") != std::string::npos ? include.find_in(line) : std::nullopt;
            if (!match || match->at(1).size() > longest_include) continue;
            // The compiler looks beside the including file, and then beside the main one.
            for (const fs::path& base : {from.parent_path(), fs::path()}) {
                const fs::path path = (base / match->at(1)).lexically_normal();
                if (work.files.contains(path) || work.files.size() > most_headers) break;
                if (leads_to_lesson(path, work.result.exercise))
                    work.files[path] = "#include <" + path.filename().string() + ">\n";
                const SentFile* header = find_header(main, path, files);
                if (header == nullptr || header == &main || work.files.contains(path)) continue;
                meant.insert(header);
                work.files[path] = plain_source(*header);
                unread.push_back(path);
                break;
            }
        }
    }
    return meant;
}

fs::path folder_for(const Work& work) {
    std::ptrdiff_t climb = 0;
    for (const auto& entry : work.files) {
        const fs::path path = entry.first;
        climb = std::max(climb, std::count(path.begin(), path.end(), ".."));
    }
    fs::path folder;
    while (--climb > 0) folder /= "work";
    return folder / work.result.exercise.lesson;
}

fs::path write_work(const Work& work, const fs::path& root) {
    const fs::path folder = folder_for(work);
    for (const auto& [name, text] : work.files) {
        const fs::path file = (root / folder / name).lexically_normal();
        fs::create_directories(file.parent_path());
        write_file(file, text);
    }
    return folder / work.result.exercise.file.filename();
}

}  // namespace warplab
