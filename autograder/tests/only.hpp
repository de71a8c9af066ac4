// WARPLAB_ONLY=REGEX narrows a test to the files whose paths match.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "system/errors.hpp"
#include "system/files.hpp"
#include "system/pattern.hpp"

namespace warplab {

inline bool is_chosen(const fs::path& file) {
    const char* only = std::getenv("WARPLAB_ONLY");
    return only == nullptr || Pattern(only).find_in(file.string());
}

/// Takes the files of all of a program's test cases, since a pattern may rightly leave some cases with none.
inline void require_a_chosen_file(const std::vector<fs::path>& files) {
    if (std::ranges::none_of(files, is_chosen)) throw InputError("WARPLAB_ONLY matches no file of this test");
}

/// The .cu files at any depth below a folder of autograder/tests, in order.
inline std::vector<fs::path> cuda_files_in(const fs::path& folder) {
    std::vector<fs::path> files(fs::recursive_directory_iterator(kit_root() / "autograder/tests" / folder),
                                {});
    std::erase_if(files, [](const fs::path& file) { return file.extension() != ".cu"; });
    std::ranges::sort(files);
    return files;
}

}  // namespace warplab
