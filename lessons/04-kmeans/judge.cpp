#include "judge.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "calls.hpp"

namespace warplab::kmeans_lesson {
namespace {

// The oracle's budget for one set of labels. With more pairs, it checks a sample of the points.
constexpr std::size_t judged_pairs = 1 << 24;

constexpr const char* cancellation_advice =
    "If you compute |x|^2 - 2 x.c + |c|^2, it cancels here. Subtract the coordinates, then square.";
constexpr const char* empty_cluster_advice = "A cluster with no points keeps the centroid that it had.";

using LabelSpan = std::span<const int>;

std::string describe_point(Points points, std::size_t i) {
    std::vector<std::string> coordinates;
    for (const float x : points[i]) coordinates.push_back(fmt::format("{:.7g}", x));
    return fmt::format("point {} = ({})", i, join(coordinates, ", "));
}

double squared_length(std::span<const float> point) {
    return std::inner_product(point.begin(), point.end(), point.begin(), 0.0);
}

/// Whether the rounding of |x|^2 - 2 x.c + |c|^2 can account for this error in a squared distance.
bool is_cancellation(std::span<const float> point, double error) {
    return std::abs(error) <= 4 * distance_error(point.size()) * squared_length(point);
}

std::optional<Mistake> find_label_out_of_range(LabelSpan labels, int k) {
    const auto wrong = std::find_if(labels.begin(), labels.end(), [&](int c) { return c < 0 || c >= k; });
    if (wrong == labels.end()) return std::nullopt;
    return Mistake{fmt::format("expected   a label from 0 to {}\ngot        labels[{}] = {}", k - 1,
                               wrong - labels.begin(), *wrong),
                   "Does every point get a label? Start the least distance at INFINITY, and stop the search "
                   "at the last centroid, even in a partial tile."};
}

/// All the points if that is affordable, else those at both ends and random ones between.
std::vector<std::size_t> choose_points(std::size_t n, std::size_t k, Random& random) {
    std::vector<std::size_t> chosen(std::min(n, judged_pairs / k));
    std::iota(chosen.begin(), chosen.end(), 0);
    if (chosen.size() == n) return chosen;
    const std::size_t end = chosen.size() / 8;
    for (std::size_t j = end; j < chosen.size(); ++j)
        chosen[j] = j < 2 * end ? n + j - 2 * end : random.below(n);
    return chosen;
}

std::string diagnose_label(std::span<const float> point, int k, const Nearest& nearest, double got) {
    constexpr double large_start = 1e6;
    if (is_cancellation(point, got - nearest.least)) return cancellation_advice;
    if (nearest.least > large_start) return "Does the least distance start at INFINITY? This one is large.";
    if (nearest.label == k - 1) return "The nearest centroid is the last one. Does the search reach it?";
    return "Does the search visit every centroid and every coordinate, and keep the least distance together "
           "with its index among all k centroids?";
}

std::optional<Mistake> find_far_label(Points points, LabelSpan labels, const Centroids& centroids,
                                      Random& random) {
    const auto k = static_cast<int>(centroids.values.size() / points.dims);
    if (auto mistake = find_label_out_of_range(labels, k)) return mistake;

    const std::vector<std::size_t> chosen = choose_points(points.size(), k, random);
    const double stretch = 1 + 2 * distance_error(points.dims);
    std::size_t wrong = 0;
    std::size_t first = points.size();
#pragma omp parallel for if (chosen.size() * k > 1'000'000) reduction(+ : wrong) reduction(min : first)
    for (std::size_t j = 0; j < chosen.size(); ++j) {
        const std::size_t i = chosen[j];
        const double allowed = find_nearest(points[i], centroids).least * stretch + underflow_allowance;
        if (centroids.squared_distance(points[i], labels[i]) <= allowed) continue;
        ++wrong;
        first = std::min(first, i);
    }
    if (wrong == 0) return std::nullopt;

    const Nearest nearest = find_nearest(points[first], centroids);
    const double got = centroids.squared_distance(points[first], labels[first]);
    return Mistake{
        fmt::format("input      {0}\n"
                    "expected   labels[{1}] = {2}, at a squared distance of {3:.7g}\n"
                    "got        labels[{1}] = {4}, at a squared distance of {5:.7g}\n"
                    "Wrong at {6} of {7}.",
                    describe_point(points, first), first, nearest.label, nearest.least, labels[first], got,
                    with_commas(wrong),
                    counted(chosen.size(), chosen.size() < points.size() ? "sampled point" : "point")),
        diagnose_label(points[first], k, nearest, got)};
}

std::string diagnose_distance(std::span<const float> point, const Miss& miss) {
    if (std::abs(miss.got * miss.got - miss.expected.value) <= 4 * miss.expected.tolerance) {
        return "That is the distance itself. Store its square, and take no root.";
    }
    if (is_cancellation(point, miss.got - miss.expected.value)) return cancellation_advice;
    return "The label is right. Store the squared distance that belongs to it: the least, not the last.";
}

/// Compares the returned centroids with the oracle's, which came from these labels.
std::optional<Mistake> compare_centroids(const Call& call, const Centroids& expected, LabelSpan labels,
                                         const std::function<std::string(const Miss&)>& diagnose,
                                         Random& random) {
    const auto dims = call.scalar<std::size_t>("dims");
    const auto describe = [&](std::size_t j) {
        const auto members = std::count(labels.begin(), labels.end(), static_cast<int>(j / dims));
        return fmt::format("cluster {} has {}, and coordinate {} of its centroid began at {:.9g}", j / dims,
                           counted(members, "point"), j % dims, call.input<float>("centroids")[j]);
    };
    return compare(call,
                   {.output = "centroids",
                    .expected =
                        [&](std::size_t j) {
                            return Expected{expected.values[j], expected.tolerances[j]};
                        },
                    .inputs = describe,
                    .diagnose = diagnose},
                   random);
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
        return std::abs(miss.got - value) <= scale * miss.expected.tolerance;
    };
    if (miss.got == old) return "That is the old centroid. Does a thread store each cluster's mean?";
    if (is(sum, count)) return "That is the sum. Divide it by the cluster's count.";
    if (count > longest_sum) {
        return "Is each point added exactly once? One float cannot take this many terms: add them in parts.";
    }
    if (is((sum + old) / count)) return "The old centroid is in the sum. Start the sums from zero.";
    if (count > 1 && (is((sum - terms.front()) / (count - 1)) || is((sum - terms.back()) / (count - 1)))) {
        return "That is the mean without the cluster's first or last point. Is every point visited?";
    }
    return "Is each point added exactly once? Threads that add to one place need atomicAdd, the sums and "
           "counts must start at zero, and dividing must wait until every block has finished.";
}

bool agree(std::span<const float> got, const Centroids& expected) {
    for (std::size_t j = 0; j < got.size(); ++j) {
        if (std::abs(got[j] - expected.values[j]) > expected.tolerances[j]) return false;
    }
    return true;
}

Mistake wrong_count(int got, const std::string& expected, std::string advice) {
    return {fmt::format("expected   kmeans returns {}\ngot        kmeans returns {}", expected, got),
            std::move(advice)};
}

std::string diagnose_count(int got, int max_iterations, const Trajectory& trajectory) {
    if (got == 0) return "The first assignment counts as a change, whatever the labels held before.";
    if (got == trajectory.updates + 1) {
        return "Count the updates, not the assignments. When an assignment changes nothing, no update "
               "follows.";
    }
    if (got == max_iterations) {
        return "The loop never stopped early. Is the flag cleared before each assignment, and raised only by "
               "a label that differs from the old one?";
    }
    if (got < trajectory.updates) {
        return "The loop stopped early, or an update was not counted. One changed label, in any block, is "
               "reason to go on.";
    }
    return "The loop took another path. Are the sums and counts cleared before every update?";
}

std::optional<Mistake> compare_trajectory(const Call& call, const Trajectory& trajectory, Random& random) {
    const int updates = call.output<int>("updates")[0];
    if (updates != trajectory.updates) {
        return wrong_count(updates, std::to_string(trajectory.updates),
                           diagnose_count(updates, call.scalar<int>("max_iterations"), trajectory));
    }
    const auto diagnose = [&](const Miss& miss) -> std::string {
        const auto is_state_after = [&](int count) {
            const Trajectory other = follow_lloyd(points_of(call), call.input<float>("centroids"), count);
            return agree(call.output<float>("centroids"), other.centroids);
        };
        if (updates > 0 && is_state_after(updates - 1)) {
            return "These are the centroids before the last update. Is it skipped, or left in another array?";
        }
        if (is_state_after(updates + 1)) return "These are the centroids after one update too many.";
        const auto cluster = static_cast<int>(miss.index / call.scalar<std::size_t>("dims"));
        if (std::count(trajectory.labels.begin(), trajectory.labels.end(), cluster) == 0) {
            return empty_cluster_advice;
        }
        return "Are the sums and counts cleared before every update, and is each point added exactly once?";
    };
    return compare_centroids(call, trajectory.centroids, trajectory.labels, diagnose, random);
}

std::optional<Mistake> compare_inertia(Points points, double got, const Trajectory& trajectory) {
    const double expected = trajectory.inertias.back();
    const double tolerance = inertia_tolerance(points, trajectory);
    if (std::abs(got - expected) <= tolerance) return std::nullopt;
    return Mistake{fmt::format("expected   an inertia of {:.9g} (within {:.2g}) after {}\n"
                               "got        an inertia of {:.9g}",
                               expected, tolerance, counted(trajectory.updates, "update"), got),
                   got > expected
                       ? "Does every iteration run, and take in every point?"
                       : "That is lower than these iterations reach. Does the loop run once more?"};
}

}  // namespace

std::optional<Mistake> judge_assign(const Call& call, Random& random) {
    const Points points = points_of(call);
    const Centroids centroids(call.input<float>("centroids"));
    const LabelSpan labels = call.output<int>("labels");
    if (auto mistake = find_far_label(points, labels, centroids, random)) return mistake;

    const auto expected = [&](std::size_t i) {
        const double squared = centroids.squared_distance(points[i], labels[i]);
        return Expected{squared, squared * distance_error(points.dims) + underflow_allowance};
    };
    return compare(
        call,
        {.output = "squared_distances",
         .expected = expected,
         .inputs =
             [&](std::size_t i) { return fmt::format("{}, label {}", describe_point(points, i), labels[i]); },
         .diagnose = [&](const Miss& miss) { return diagnose_distance(points[miss.index], miss); }},
        random);
}

std::optional<Mistake> judge_update(const Call& call, Random& random) {
    const Points points = points_of(call);
    const LabelSpan labels = call.input<int>("labels");
    const Centroids old(call.input<float>("centroids"));
    const auto diagnose = [&](const Miss& miss) {
        return diagnose_mean(points, labels, old.values[miss.index], miss);
    };
    return compare_centroids(call, find_means(points, labels, old), labels, diagnose, random);
}

std::optional<Mistake> judge_final_labels(const Call& call, Random& random) {
    return find_far_label(points_of(call), call.output<int>("labels"),
                          Centroids(call.output<float>("centroids")), random);
}

std::optional<Mistake> judge_loop(const Call& call, Random& random) {
    const Points points = points_of(call);
    const LabelSpan labels = call.output<int>("labels");
    const Centroids returned(call.output<float>("centroids"));
    const int max_iterations = call.scalar<int>("max_iterations");
    const int updates = call.output<int>("updates")[0];

    if (auto mistake = find_label_out_of_range(labels, call.scalar<int>("k"))) return mistake;
    if (auto mistake = find_far_label(points, labels, returned, random)) {
        // A loop that has converged has such centroids too, whatever is wrong with its search.
        if (mistake->advice != cancellation_advice && updates == max_iterations &&
            agree(call.output<float>("centroids"), find_means(points, labels, returned))) {
            mistake->advice =
                "The centroids are the means of these labels, so the labels may be from before the last "
                "update. Does the loop end with an assignment? If so, test its search as in 4.1.";
        }
        return mistake;
    }
    if (updates < 0 || updates > max_iterations) {
        return wrong_count(updates, fmt::format("0 to {}", max_iterations),
                           "Return the number of updates. There is one assignment more than that.");
    }

    const Trajectory trajectory = follow_lloyd(points, call.input<float>("centroids"), max_iterations);
    if (trajectory.certain) return compare_trajectory(call, trajectory, random);
    if (updates == 0 && max_iterations > 0) {
        return wrong_count(updates, "at least 1", diagnose_count(updates, max_iterations, trajectory));
    }
    if (auto mistake = compare_inertia(points, inertia_of(points, labels, returned), trajectory))
        return mistake;
    if (updates == max_iterations) return std::nullopt;
    const auto diagnose = [&](const Miss&) {
        return fmt::format(
            "The loop stopped after {} of {} updates, though this centroid is not the mean of "
            "its points. Stop early only if no label changed.",
            updates, max_iterations);
    };
    return compare_centroids(call, find_means(points, labels, returned), labels, diagnose, random);
}

}  // namespace warplab::kmeans_lesson
