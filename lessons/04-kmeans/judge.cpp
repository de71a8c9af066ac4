#include "judge.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "calls.hpp"
#include "diagnosis.hpp"

namespace warplab::kmeans_lesson {
namespace {

// The oracle's budget for one set of labels. With more pairs, it checks a sample of the points.
constexpr std::size_t judged_pairs = 1 << 24;

std::string describe_point(Points points, std::size_t i) {
    std::vector<std::string> coordinates;
    for (const float x : points[i]) coordinates.push_back(fmt::format("{:.7g}", x));
    return fmt::format("point {} = ({})", i, join(coordinates, ", "));
}

std::optional<Mistake> find_label_out_of_range(LabelSpan labels, int k) {
    const auto wrong = std::find_if(labels.begin(), labels.end(), [&](int c) { return c < 0 || c >= k; });
    if (wrong == labels.end()) return std::nullopt;
    return Mistake{fmt::format("expected   a label from 0 to {}\ngot        labels[{}] = {}", k - 1,
                               wrong - labels.begin(), *wrong),
                   *wrong < 0
                       ? "No centroid won. The least distance must start at INFINITY, so that one does."
                       : "The search must stop at the last centroid, even in a partial tile."};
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

std::optional<Mistake> find_far_label(Points points, LabelSpan labels, const Centroids& centroids,
                                      Random& random) {
    const auto k = static_cast<int>(centroids.values.size() / points.dims);
    if (auto mistake = find_label_out_of_range(labels, k)) return mistake;

    const std::vector<std::size_t> chosen = choose_points(points.size(), k, random);
    const double stretch = 1 + 2 * distance_error(points.dims);
    std::vector<std::uint8_t> is_far(chosen.size());
#pragma omp parallel for if (chosen.size() * k > 1'000'000)
    for (std::size_t j = 0; j < chosen.size(); ++j) {
        const std::size_t i = chosen[j];
        const double allowed = find_nearest(points[i], centroids).least * stretch + underflow_allowance;
        is_far[j] = centroids.squared_distance(points[i], labels[i]) <= allowed ? 0 : 1;
    }
    std::vector<std::size_t> wrong;
    for (std::size_t j = 0; j < chosen.size(); ++j) {
        if (is_far[j] != 0) wrong.push_back(chosen[j]);
    }
    if (wrong.empty()) return std::nullopt;

    const std::size_t first = *std::min_element(wrong.begin(), wrong.end());
    const Nearest nearest = find_nearest(points[first], centroids);
    const double got = centroids.squared_distance(points[first], labels[first]);
    return Mistake{
        fmt::format("input      {0}\n"
                    "expected   labels[{1}] = {2}, at a squared distance of {3:.7g}\n"
                    "got        labels[{1}] = {4}, at a squared distance of {5:.7g}\n"
                    "Wrong at {6} of {7}.",
                    describe_point(points, first), first, nearest.label, nearest.least, labels[first], got,
                    with_commas(wrong.size()),
                    counted(chosen.size(), chosen.size() < points.size() ? "sampled point" : "point")),
        diagnose_labels(points, labels, centroids, wrong), "mismatch", "labels", wrong};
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

Mistake wrong_count(int got, const std::string& expected, std::string advice) {
    return {fmt::format("expected   kmeans returns {}\ngot        kmeans returns {}", expected, got),
            std::move(advice)};
}

std::optional<Mistake> compare_trajectory(const Call& call, const Trajectory& trajectory, Random& random) {
    const int updates = call.output<int>("updates")[0];
    if (updates != trajectory.updates) {
        return wrong_count(updates, std::to_string(trajectory.updates), diagnose_count(call, trajectory));
    }
    const auto diagnose = [&](const Miss&) { return diagnose_centroids(call, trajectory); };
    return compare_centroids(call, trajectory.centroids, trajectory.labels, diagnose, random);
}

std::optional<Mistake> compare_inertia(const Call& call, double got, const Trajectory& trajectory) {
    const Points points = points_of(call);
    const auto ends_near = [&](const Trajectory& path) {
        return std::abs(got - path.inertias.back()) <= inertia_tolerance(points, path);
    };
    if (ends_near(trajectory)) return std::nullopt;
    // On a lattice, or with one point far from the rest, it can matter who gets a tie.
    for (const Ties ties : {Ties::first, Ties::last}) {
        if (ends_near(follow_lloyd(points, call.input<float>("centroids"), call.scalar<int>("max_iterations"),
                                   ties)))
            return std::nullopt;
    }
    const double expected = trajectory.inertias.back();
    const double tolerance = inertia_tolerance(points, trajectory);
    return Mistake{fmt::format("expected   an inertia of {:.9g} (within {:.2g}) after {}\n"
                               "got        an inertia of {:.9g}",
                               expected, tolerance, counted(trajectory.updates, "update"), got),
                   diagnose_inertia(call, got, trajectory)};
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
         .diagnose =
             [&](const Miss& miss) { return diagnose_distance(points[miss.index], centroids, miss); }},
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
        return wrong_count(updates, "at least 1", diagnose_count(call, trajectory));
    }
    if (auto mistake = compare_inertia(call, inertia_of(points, labels, returned), trajectory))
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
