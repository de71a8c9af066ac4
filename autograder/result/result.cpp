#include "result/result.hpp"

#include <algorithm>
#include <cmath>

#include "result/credit.hpp"

namespace warplab {

std::optional<double> score_of(const Result& result) {
    if (result.verdict == Verdict::unsupported || result.verdict == Verdict::not_graded) return std::nullopt;
    if (result.verdict == Verdict::passed && !result.untouched) return result.exercise.points;
    double points = 0;
    for (const Credit& credit : credits_of(result)) points += credit.points;
    if (points >= result.exercise.points) return result.exercise.points;
    // Down to about a thousandth of the points: tenths, for an exercise of 100.
    const double steps = std::pow(10, std::max(0.0, 3 - std::floor(std::log10(result.exercise.points))));
    return std::floor(points * steps + 1e-9) / steps;
}

int exit_status(const std::vector<Result>& results) {
    int status = 0;
    for (const Result& result : results) {
        if (!score_of(result)) return 2;
        if (result.verdict != Verdict::passed) status = 1;
    }
    return status;
}

}  // namespace warplab
