#include "result/credit.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace warplab {
namespace {

using Aim = Attainment::Aim;

constexpr double idea_share = 1.0 / 3;  // Of the points for a right answer.
constexpr double deduction_share = 0.25;

std::vector<Credit> standard_credits(const Result& result) {
    if (result.verdict != Verdict::too_slow) return {};
    const double sure = result.exercise.correctness * result.exercise.points;
    const double rest = result.exercise.points - sure;
    return {{"A right answer", sure, sure},
            {"Speed", rest * std::min(1.0, result.efficiency), rest,
             fmt::format("{:.3g} of the bar", result.efficiency)}};
}

/// What the starter has already is worth nothing.
double weight_of(const Attainment& attainment, const Result& result) {
    const auto count = [&](Aim aim) {
        return static_cast<double>(std::ranges::count(result.attainments, aim, &Attainment::aim));
    };
    const double right = result.exercise.correctness;
    if (attainment.starter >= 1) return 0;
    if (attainment.aim == Aim::speed) return 1 - right;
    if (attainment.aim == Aim::idea) return right * idea_share;
    return right * (1 - idea_share * count(Aim::idea)) / count(Aim::cases);
}

/// A checker's finding, or any other fault that cost none of the parts.
bool brings_a_deduction(const Result& result) {
    using enum FindingKind;
    const FindingKind kind = result.findings.front().kind;
    if (kind == race || kind == barrier || kind == uninitialised || kind == stream_order || kind == leak)
        return true;
    const auto is_right = [](const Attainment& each) { return each.aim != Aim::cases || each.own >= 1; };
    return kind != requirement && kind != speed && std::ranges::all_of(result.attainments, is_right);
}

std::vector<Credit> partial_credits(const Result& result) {
    double all_weights = 0;
    for (const Attainment& each : result.attainments) all_weights += weight_of(each, result);
    std::vector<Credit> credits;
    double earned = 0;
    for (const Attainment& each : result.attainments) {
        if (each.starter >= 1) {
            credits.push_back(
                {each.name, 0, 0, each.own >= 1 ? "The starter has this already" : each.remark});
            continue;
        }
        const double most =
            all_weights > 0 ? result.exercise.points * weight_of(each, result) / all_weights : 0;
        const double way = std::clamp((each.own - each.starter) / (1 - each.starter), 0.0, 1.0);
        const std::string start =
            each.starter > 0 ? fmt::format("; the starter has {:.3g}", each.starter) : "";
        credits.push_back({each.name, most * way, most, each.remark + start});
        earned += most * way;
    }
    if (earned > 0 && brings_a_deduction(result)) {
        credits.push_back(
            {"Deduction", -deduction_share * earned, 0,
             fmt::format("A quarter, for the finding {}", result.findings.front().kind_name())});
    }
    return credits;
}

}  // namespace

std::vector<Credit> credits_of(const Result& result) {
    if (result.untouched) return {};
    return result.attainments.empty() ? standard_credits(result) : partial_credits(result);
}

}  // namespace warplab
