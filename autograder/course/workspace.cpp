#include "course/workspace.hpp"

#include <fmt/format.h>

#include <sstream>

#include "emulator/terms/card.hpp"
#include "system/files.hpp"

namespace warplab {
namespace {

/// How the emulator's compiler reads a file in `folder`, as the list of words that clangd looks for.
std::string compile_flags(const fs::path& folder, const Exercise& exercise) {
    // Paths within a clone are relative, so that the clone can be moved.
    const fs::path kit = fs::canonical(kit_root());
    const bool in_kit = lies_in(fs::canonical(folder), kit);
    const auto path_line = [&](const fs::path& path) {
        return (in_kit ? fs::relative(path, folder) : fs::absolute(path)).string() + "\n";
    };
    const fs::path emulator = kit / "autograder" / "emulator";
    std::string lines;
    std::istringstream words(read_file(emulator / "flags" / "common.rsp"));
    for (std::string word; words >> word;) lines += word + "\n";
    lines += fmt::format("--cuda-gpu-arch=sm_{}\n", usual_card.architecture);
    return lines + "--cuda-host-only\n-isystem\n" + path_line(emulator / "include") + "-I" +
           path_line(exercise.lesson_folder()) + "-I" + path_line(kit / "lessons" / "common");
}

bool is_vacant(const fs::path& path) {
    return !fs::exists(fs::symlink_status(path));
}

}  // namespace

fs::path work_file(const fs::path& work, const Exercise& exercise) {
    fs::path file = work / exercise.file;
    if (is_vacant(file)) {
        fs::create_directories(file.parent_path());
        write_file(file, read_file(exercise.starter()));
        const fs::path flags = file.parent_path() / "compile_flags.txt";
        if (is_vacant(flags)) write_file(flags, compile_flags(file.parent_path(), exercise));
    }
    return file;
}

std::optional<fs::path> reset_work(const fs::path& work, const Exercise& exercise) {
    const fs::path file = work_file(work, exercise);
    const std::string starter = read_file(exercise.starter());
    if (read_file(file) == starter) return std::nullopt;
    for (int copy = 1;; ++copy) {
        fs::path kept = fmt::format("{}.{}.bak", file.string(), copy);
        if (!is_vacant(kept)) continue;
        write_file(kept, read_file(file));
        write_file(file, starter);
        return kept;
    }
}

}  // namespace warplab
