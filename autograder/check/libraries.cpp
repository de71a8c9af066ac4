#include "check/libraries.hpp"

#include <algorithm>
#include <array>

#include "system/pattern.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

struct KnownLibrary {
    std::string name;   ///< As manifests spell it.
    std::string title;  ///< As findings do.
    std::string file;  ///< A header library leaves its files in the PTX's line table even when it is inlined.
    std::string symbol;  ///< What the host code imports.
};

std::array<KnownLibrary, 3> known_libraries() {
    return {{{"cub", "CUB", R"(^\s*\.file\s.*/cub/(block|warp|device|agent|thread)/)", "^warplab_cub_"},
             {"thrust", "Thrust", R"(^\s*\.file\s.*/thrust/system/cuda/)", ""},
             {"cublas", "cuBLAS", "", "^cublas"}}};
}

/// Regular expressions are slow, and these are a few lines among tens of thousands.
std::string file_lines(std::string_view ptx) {
    std::string lines;
    for (std::size_t at = ptx.find(".file"); at < ptx.size(); at = ptx.find(".file", at)) {
        const std::size_t start = ptx.rfind('\n', at) + 1;
        at = ptx.find('\n', at);
        lines.append(ptx.substr(start, at - start)).push_back('\n');
    }
    return lines;
}

bool allows_library(const Exercise& exercise, const std::string& library) {
    const bool listed = std::count(exercise.libraries.begin(), exercise.libraries.end(), library) > 0;
    return listed || (library == "cub" && allows_library(exercise, "thrust"));  // Thrust is built on CUB.
}

[[noreturn]] void reject_library(const KnownLibrary& library, const std::vector<Site>& sites) {
    throw Rejection(Finding{.kind = FindingKind::library,
                            .title = "The code uses the library " + library.name,
                            .sites = sites,
                            .advice = "This exercise asks you to write that part yourself."});
}

void check_libraries(const Exercise& exercise, const Program& program) {
    const auto shows = [](const std::string& trace, const std::string& lines) {
        return !trace.empty() && Pattern(trace).occurs_in_a_line_of(lines);
    };
    const std::string files = file_lines(program.ptx);
    const std::string imports = join(program.imports, "\n");
    for (const KnownLibrary& library : known_libraries()) {
        if (allows_library(exercise, library.name)) continue;
        if (shows(library.file, files) || shows(library.symbol, imports)) reject_library(library, {});
    }
}

}  // namespace

Program build_within_libraries(const Toolchain& toolchain, const Recipe& recipe,
                               const Exercise& exercise) try {
    Program program = build_program(toolchain, recipe);
    check_libraries(exercise, program);
    return program;
} catch (const Rejection& rejection) {
    const Finding& finding = rejection.findings.front();
    if (finding.kind != FindingKind::unsupported) throw;
    for (const KnownLibrary& library : known_libraries()) {
        const bool named = finding.title.find(" " + library.title) != std::string::npos;
        if (named && !allows_library(exercise, library.name)) reject_library(library, finding.sites);
    }
    throw;
}

}  // namespace warplab
