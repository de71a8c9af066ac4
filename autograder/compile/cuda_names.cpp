#include "compile/cuda_names.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <span>
#include <sstream>

#include "compile/cuda_families.hpp"
#include "system/files.hpp"
#include "system/pattern.hpp"

namespace warplab {
namespace {

using cuda_families::Family;

std::optional<std::string> family_of(const std::string& text, std::span<const Family> families,
                                     const std::string& code) {
    for (const Family& family : families) {
        if (!Pattern("^(?:" + std::string(family.pattern) + ")$").find_in(text)) continue;
        if (family.header == nullptr || Pattern(family.header).occurs_in_a_line_of(code)) return family.title;
    }
    return std::nullopt;
}

/// The fewest letters to add, drop or change.
std::size_t edits_between(const std::string& a, const std::string& b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t changed = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({changed, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

bool resembles_a_declared_name(const std::string& name) {
    constexpr std::size_t most_edits = 2;
    std::string text;
    for (const char* header :
         {"driver_types.h", "cublas_v2.h", "curand.h", "curand_kernel.h", "math_constants.h"})
        text += read_file(kit_root() / "autograder/emulator/include" / header);
    std::replace_if(
        text.begin(), text.end(), [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; }, ' ');
    std::istringstream words(text);
    for (std::string word; words >> word;) {
        if (edits_between(word, name) <= most_edits) return true;
    }
    return false;
}

}  // namespace

std::optional<std::string> family_of_header(const std::string& path) {
    // Every build asks this of each header that it names, and compiling the patterns is slow.
    static const std::vector<Pattern> patterns = [] {
        std::vector<Pattern> all;
        for (const Family& family : cuda_families::headers)
            all.emplace_back("^(?:" + std::string(family.pattern) + ")$");
        return all;
    }();
    for (std::size_t i = 0; i < patterns.size(); ++i) {
        if (patterns[i].find_in(path)) return cuda_families::headers[i].title;
    }
    return std::nullopt;
}

std::optional<std::string> family_of_name(const std::string& name, const std::string& code) {
    if (auto family = family_of(name, cuda_families::names, code)) return family;
    auto family = family_of(name, cuda_families::open_lists, code);
    if (family && resembles_a_declared_name(name)) family.reset();
    return family;
}

}  // namespace warplab
