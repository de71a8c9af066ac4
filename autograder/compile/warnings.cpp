#include "compile/warnings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "system/pattern.hpp"
#include "system/text.hpp"

namespace warplab {

bool CompilerWarning::is_missing_return() const {
    static const Pattern wording(
        "^(non-void \\w+ does not return|missing return statement|no return statement|control reaches end)");
    return wording.find_in(text).has_value();
}

std::vector<CompilerWarning> warnings_of(const Program& program) {
    // nvcc writes FILE(LINE): warning #NUMBER: TEXT, and the others FILE:LINE:COLUMN: warning: TEXT [-WNAME].
    static const Pattern warning(
        R"(^([^\s:(][^:(]*)[:(](\d+)(?::\d+)?\)?: warning[^:]*: (.*?)(?: \[-W.*\])?$)");
    // Work in progress is full of things that are not used yet. clang's options leave these out.
    static const Pattern noise(R"(^(function|parameter|label) ".*" was declared but never referenced|)"
                               R"(annotation is ignored on a function|^unrecognized #pragma)");
    constexpr std::size_t most_read = 100;
    std::vector<CompilerWarning> warnings;
    for (const std::string& line : split(program.warnings, '\n')) {
        if (warnings.size() == most_read) break;
        const auto match = line.find(": warning") == std::string::npos ? std::nullopt : warning.find_in(line);
        if (!match || noise.find_in(match->at(3))) continue;
        const auto site = site_in(program, match->at(1), to_line(match->at(2)));
        if (!site) continue;
        const CompilerWarning found{*site, match->at(3)};
        const auto earlier =
            std::find_if(warnings.begin(), warnings.end(), [&](const CompilerWarning& other) {
                return other.site.line == site->line && other.site.file == site->file;
            });
        if (earlier == warnings.end())
            warnings.push_back(found);
        else if (found.is_missing_return() && !earlier->is_missing_return())
            *earlier = found;
    }
    std::stable_partition(warnings.begin(), warnings.end(),
                          [](const CompilerWarning& each) { return each.is_missing_return(); });
    return warnings;
}

std::vector<std::string> describe_warnings(const std::vector<CompilerWarning>& warnings) {
    constexpr std::size_t most_shown = 4;
    constexpr std::size_t longest_text = 300;
    std::vector<std::string> lines;
    for (const auto& [site, text] : warnings) {
        if (lines.size() == most_shown) {
            lines.push_back("The compiler warns of " + counted(warnings.size() - most_shown, "more line") +
                            ".");
            break;
        }
        lines.push_back(printable(fmt::format("{}:{}: warning: {}", display_path(site.file), site.line,
                                              text.substr(0, longest_text))));
    }
    return lines;
}

}  // namespace warplab
