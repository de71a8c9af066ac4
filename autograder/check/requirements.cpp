#include "check/requirements.hpp"

#include <fmt/format.h>

#include "system/pattern.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

bool holds(std::string_view ptx, const Program& program, const Requirement& requirement) {
    return (!requirement.ptx.empty() && Pattern(requirement.ptx).occurs_in_a_line_of(ptx)) ||
           (!requirement.symbol.empty() &&
            Pattern(requirement.symbol).occurs_in_a_line_of(join(program.imports, "\n")));
}

}  // namespace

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
