#include "check/rehearsal.hpp"

#include <fmt/format.h>

#include "check/grade.hpp"
#include "report/report.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

/// A course may set a bar that the solution misses, or none that the starter would.
bool is_as_known(const Result& result) {
    const Exercise& exercise = result.exercise;
    const bool right = result.verdict == Verdict::passed || result.verdict == Verdict::too_slow;
    if (right || fs::exists(exercise.solution())) return right;
    // The back ends find different faults first, so it is enough that the starter was built and judged.
    const std::string& known = exercise.starter_failure.verdict;
    return known.empty() || known == name_of(result.verdict) || result.verdict == Verdict::wrong_answer;
}

}  // namespace

void rehearse(const std::vector<Exercise>& exercises, const Backend& backend, std::uint64_t seed) {
    const ScratchFolder scratch;
    std::vector<Submission> submissions;
    for (const Exercise& exercise : exercises) {
        const fs::path known = fs::exists(exercise.solution()) ? exercise.solution() : exercise.starter();
        const fs::path copy = scratch.path() / exercise.number;
        fs::copy(known.parent_path(), copy, fs::copy_options::recursive);
        submissions.push_back({exercise, copy / known.filename(), known});
    }
    for (const Result& result : grade(submissions, backend, seed)) {
        if (is_as_known(result)) continue;
        throw MachineError(fmt::format(
            "nothing was graded, because the kit's own {} fails here. The fault lies with the machine, the "
            "sandbox, the course file's limits or a private lesson.\n{}",
            display_path(result.file), format_feedback(result)));
    }
}

}  // namespace warplab
