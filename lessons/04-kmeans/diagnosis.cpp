#include "diagnosis.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "calls.hpp"

namespace warplab::kmeans_lesson {
namespace {

constexpr const char* empty_cluster_advice = "A cluster with no points keeps the centroid that it had.";
constexpr const char* uncleared_advice =
    "These are the centroids when sums and counts carry over. Clear them before every update.";

double squared_length(std::span<const float> point) {
    return std::inner_product(point.begin(), point.end(), point.begin(), 0.0);
}

/// Whether the rounding of |x|^2 - 2 x.c + |c|^2 can account for this error in a squared distance.
bool is_cancellation(std::span<const float> point, double error) {
    return std::abs(error) <= 4 * distance_error(point.size()) * squared_length(point);
}

/// Whether the centroids are those of a loop that never clears its sums and counts.
bool sums_carry_over(const Call& call) {
    constexpr double affordable = 1 << 24;
    const Points points = points_of(call);
    const int updates = call.output<int>("updates")[0];
    if (updates < 2 || call.scalar("n") * call.scalar("k") * updates > affordable) return false;
    Centroids centroids(call.input<float>("centroids"));
    std::vector<double> sums(centroids.values.size());
    std::vector<double> counts(sums.size());
    for (int update = 0; update < updates; ++update) {
        for (std::size_t i = 0; i < points.size(); ++i) {
            const std::size_t row =
                static_cast<std::size_t>(find_nearest(points[i], centroids).label) * points.dims;
            for (std::size_t d = 0; d < points.dims; ++d) {
                sums[row + d] += points[i][d];
                ++counts[row + d];
            }
        }
        for (std::size_t j = 0; j < sums.size(); ++j) {
            if (counts[j] > 0) centroids.values[j] = sums[j] / counts[j];
        }
    }
    const auto [least, greatest] = std::minmax_element(points.values.begin(), points.values.end());
    const double largest = std::max(std::abs(*least), std::abs(*greatest));
    for (std::size_t j = 0; j < sums.size(); ++j)
        centroids.tolerances[j] = (counts[j] + 8) * unit_roundoff * largest;
    return agree(call.output<float>("centroids"), centroids);
}

}  // namespace

bool agree(std::span<const float> got, const Centroids& expected) {
    for (std::size_t j = 0; j < got.size(); ++j) {
        if (std::abs(got[j] - expected.values[j]) > expected.tolerances[j]) return false;
    }
    return true;
}

std::string diagnose_labels(Points points, LabelSpan labels, const Centroids& centroids,
                            std::span<const std::size_t> wrong) {
    constexpr std::size_t witnesses = 256;
    constexpr double large_start = 1e6;
    const auto last = static_cast<int>(centroids.values.size() / points.dims) - 1;
    bool cancels = true;
    bool keeps_first_label = true;
    bool misses_last = true;
    for (const std::size_t i : wrong.first(std::min(wrong.size(), witnesses))) {
        const Nearest nearest = find_nearest(points[i], centroids);
        const double got = centroids.squared_distance(points[i], labels[i]);
        cancels = cancels && is_cancellation(points[i], got - nearest.least);
        keeps_first_label = keeps_first_label && nearest.least > large_start && labels[i] == labels[wrong[0]];
        misses_last = misses_last && nearest.label == last &&
                      got <= nearest.runner_up * (1 + 2 * distance_error(points.dims));
    }
    if (cancels) return cancellation_advice;
    if (keeps_first_label)
        return "Only points far from every centroid are wrong. Does the least distance start at INFINITY?";
    if (misses_last)
        return "Wherever a label is wrong, the nearest centroid is the last one. Does the search reach it?";
    return "";
}

std::string diagnose_distance(std::span<const float> point, const Centroids& centroids, const Miss& miss) {
    if (std::abs(miss.got * miss.got - miss.expected.value) <= 4 * miss.expected.tolerance) {
        return "That is the distance itself. Store its square, and take no root.";
    }
    const double to_last = centroids.squared_distance(point, centroids.values.size() / point.size() - 1);
    if (std::abs(miss.got - to_last) <= to_last * distance_error(point.size()))
        return "That is the squared distance to the last centroid. Store the least, not the last.";
    return is_cancellation(point, miss.got - miss.expected.value) ? cancellation_advice : "";
}

std::string diagnose_mean(Points points, LabelSpan labels, double old, const Miss& miss) {
    std::vector<double> terms;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        if (labels[i] == static_cast<int>(miss.index / points.dims)) {
            terms.push_back(points[i][miss.index % points.dims]);
        }
    }
    if (terms.empty()) return empty_cluster_advice;

    const auto count = static_cast<double>(terms.size());
    const double sum = count * miss.expected.value;
    const auto is = [&](double value, double scale = 2) {
        // A mistake that hardly changes the mean cannot be why it is wrong.
        return std::abs(miss.got - value) <= scale * miss.expected.tolerance &&
               std::abs(value - miss.expected.value) > miss.expected.tolerance / 2;
    };
    if (miss.got == old) return "That is the old centroid. Does a thread store each cluster's mean?";
    if (is(sum, count)) return "That is the sum. Divide it by the cluster's count.";
    if (is((sum + old) / count)) return "The old centroid is in the sum. Start the sums from zero.";
    if (count > 1 && (is((sum - terms.front()) / (count - 1)) || is((sum - terms.back()) / (count - 1)))) {
        return "That is the mean without the cluster's first or last point. Is every point visited?";
    }
    if (count > longest_sum &&
        std::abs(miss.got - miss.expected.value) <= count / longest_sum * miss.expected.tolerance)
        return "One float cannot take this many terms: add them in parts.";
    return "";
}

std::string diagnose_count(const Call& call, const Trajectory& trajectory) {
    const int got = call.output<int>("updates")[0];
    if (got == 0) return "The first assignment counts as a change, whatever the labels held before.";
    if (trajectory.certain && !agree(call.output<float>("centroids"), trajectory.centroids)) {
        if (sums_carry_over(call)) return uncleared_advice;
        const Trajectory shorter = follow_lloyd(points_of(call), call.input<float>("centroids"), got);
        if (got > trajectory.updates || !agree(call.output<float>("centroids"), shorter.centroids)) return "";
        return "The loop was on the right path, but stopped early. One changed label, in any block, is "
               "reason to go on.";
    }
    if (got == trajectory.updates + 1) {
        return "Count the updates, not the assignments. When an assignment changes nothing, no update "
               "follows.";
    }
    if (got == call.scalar<int>("max_iterations")) {
        return "The loop never stopped early. Is the flag cleared before each assignment, and raised only by "
               "a label that differs from the old one?";
    }
    return "The centroids are right, so look at how the updates are counted.";
}

std::string diagnose_centroids(const Call& call, const Trajectory& trajectory) {
    const std::span<const float> got = call.output<float>("centroids");
    const auto is_state_after = [&](int count) {
        return agree(got, follow_lloyd(points_of(call), call.input<float>("centroids"), count).centroids);
    };
    if (trajectory.updates > 0 && is_state_after(trajectory.updates - 1)) {
        return "These are the centroids before the last update. Is it skipped, or left in another array?";
    }
    if (is_state_after(trajectory.updates + 1)) return "These are the centroids after one update too many.";
    if (sums_carry_over(call)) return uncleared_advice;

    const auto dims = call.scalar<std::size_t>("dims");
    Centroids in_use = trajectory.centroids;
    std::fill(in_use.tolerances.begin(), in_use.tolerances.end(), INFINITY);
    for (const int label : trajectory.labels) {
        const std::size_t row = static_cast<std::size_t>(label) * dims;
        std::copy_n(&trajectory.centroids.tolerances[row], dims, &in_use.tolerances[row]);
    }
    return agree(got, in_use) ? empty_cluster_advice : "";
}

std::string diagnose_inertia(const Call& call, double got, const Trajectory& trajectory) {
    const Points points = points_of(call);
    const double tolerance = inertia_tolerance(points, trajectory);
    for (std::size_t updates = trajectory.inertias.size(); updates-- > 0;) {
        if (std::abs(got - trajectory.inertias[updates]) > tolerance) continue;
        return fmt::format("That is the inertia after {}. Does every iteration run?",
                           counted(updates, "update"));
    }
    const Trajectory longer = follow_lloyd(points, call.input<float>("centroids"), trajectory.updates + 1);
    if (std::abs(got - longer.inertias.back()) <= tolerance)
        return "That is the inertia after one more update. Does the loop run once more than it should?";
    return sums_carry_over(call) ? uncleared_advice : "";
}

}  // namespace warplab::kmeans_lesson
