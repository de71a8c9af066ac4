#include "compile/own_sources.hpp"

#include <unistd.h>

#include <algorithm>

namespace warplab {

std::set<std::string> header_names_in(const std::string& text) {
    constexpr const char* letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./ ";
    std::set<std::string> names;
    for (std::size_t at = text.find_first_of("<\""); at < text.size();
         at = text.find_first_of("<\"", at + 1)) {
        const std::size_t end = text.find_first_not_of(letters, at + 1);
        if (end == std::string::npos || text[end] != (text[at] == '<' ? '>' : '"')) continue;
        const std::string name = text.substr(at + 1, end - at - 1);
        if (name.find_first_of("./") != std::string::npos) names.insert(name);
    }
    return names;
}

std::vector<std::string> own_sources(const Program& program) {
    constexpr std::size_t most_files = 200;
    constexpr std::uintmax_t largest_header = 1U << 20U;
    std::vector<std::string> texts{program.text};
    std::vector<fs::path> files{program.folder / compiled_name};
    for (const std::string& unit : program.units)
        texts.push_back(read_file(files.emplace_back(program.folder / unit)));
    for (std::size_t i = 0; i < texts.size(); ++i) {
        std::vector<fs::path> folders{files[i].parent_path(), program.folder / "lesson",
                                      program.folder / "beside"};
        folders.insert(folders.end(), program.linked.begin(), program.linked.end());
        for (const std::string& name : header_names_in(texts[i])) {
            for (const fs::path& folder : folders) {
                std::error_code missing;
                const fs::path file = fs::canonical(folder / name, missing);
                if (missing || !fs::is_regular_file(file, missing)) continue;
                // The grader can read more than the sandbox can.
                if (program.cell && !lies_in(file, fs::canonical(program.folder))) continue;
                if (files.size() == most_files || fs::file_size(file, missing) > largest_header ||
                    access(file.c_str(), R_OK) != 0 || std::count(files.begin(), files.end(), file) > 0)
                    continue;
                files.push_back(file);
                texts.push_back(read_file(file));
            }
        }
    }
    return texts;
}

}  // namespace warplab
