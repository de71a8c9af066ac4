#include "check/requirements.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "system/pattern.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

/// How each library shows. A header library leaves its files in the PTX's line table even when it is inlined.
std::vector<Requirement> library_traces() {
    return {{"cub", R"(^\s*\.file\s.*/cub/(block|warp|device|agent|thread)/)", "^warplab_cub_"},
            {"thrust", R"(^\s*\.file\s.*/thrust/system/cuda/)", ""},
            {"cublas", "", "^cublas"}};
}

bool holds(std::string_view ptx, const Program& program, const Requirement& requirement) {
    return (!requirement.ptx.empty() && Pattern(requirement.ptx).occurs_in_a_line_of(ptx)) ||
           (!requirement.symbol.empty() &&
            Pattern(requirement.symbol).occurs_in_a_line_of(join(program.imports, "\n")));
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

bool allows(const Exercise& exercise, const std::string& library) {
    const bool listed = std::count(exercise.libraries.begin(), exercise.libraries.end(), library) > 0;
    return listed || (library == "cub" && allows(exercise, "thrust"));  // Thrust is built on CUB.
}

}  // namespace

void check_libraries(const Exercise& exercise, const Program& program) {
    const std::string files = file_lines(program.ptx);
    for (const Requirement& trace : library_traces()) {
        if (allows(exercise, trace.name) || !holds(files, program, trace)) continue;
        throw Rejection({.kind = FindingKind::library,
                         .title = fmt::format("The compiled code uses the library {}", trace.name),
                         .advice = "This exercise asks you to write that part yourself."});
    }
}

void check_requirements(const Exercise& exercise, const Program& program) {
    for (const Requirement& requirement : exercise.requirements) {
        if (holds(program.ptx, program, requirement)) continue;
        throw Rejection({.kind = FindingKind::requirement,
                         .title = fmt::format("The compiled code does not use {}", requirement.name),
                         .detail = "The small cases came out right, but this exercise is about that idea.",
                         .advice = "Write it as the lesson describes. If you have, see that its result is "
                                   "used: the compiler removes code whose result is not."});
    }
}

}  // namespace warplab
