#include "oracle.hpp"

#include <algorithm>
#include <cmath>

namespace warplab::kmeans_lesson {
namespace {

constexpr std::size_t parallel_from = 10'000;  // Points. Fewer are not worth waking the threads.

/// Decides how far a rival centroid must lie for rounding not to matter.
class Margin {
public:
    Margin(const Centroids& centroids, std::size_t dims) : stretch_(1 + 2 * distance_error(dims)) {
        for (std::size_t row = 0; row < centroids.tolerances.size(); row += dims) {
            double length = 0;
            for (std::size_t d = 0; d < dims; ++d) length = std::hypot(length, centroids.tolerances[row + d]);
            drift_ = std::max(drift_, length);
        }
    }

    /// The distance beyond which a rival loses, even if the winner drifts away and the rival drifts closer.
    [[nodiscard]] double safe_beyond(double winner_distance) const {
        return (winner_distance + drift_) * stretch_ + drift_ + std::sqrt(underflow_allowance);
    }

private:
    double stretch_;
    double drift_ = 0;  ///< The farthest that a right program's centroid lies from the oracle's.
};

/// An exact search that skips most centroids. By the triangle inequality, one that lies far from a point's
/// best centroid so far lies far from the point too.
class NeighbourLists {
public:
    NeighbourLists(const Centroids& centroids, std::size_t dims)
        : centroids_(centroids), lists_(centroids.values.size() / dims) {
#pragma omp parallel for if (lists_.size() > 100)
        for (std::size_t a = 0; a < lists_.size(); ++a) {
            for (std::size_t b = 0; b < lists_.size(); ++b) {
                double squared = 0;
                for (std::size_t d = 0; d < dims; ++d) {
                    const double difference = centroids.values[a * dims + d] - centroids.values[b * dims + d];
                    squared += difference * difference;
                }
                if (b != a) lists_[a].emplace_back(std::sqrt(squared), static_cast<int>(b));
            }
            std::sort(lists_[a].begin(), lists_[a].end());
        }
    }

    /// Walks from a guess to ever nearer centroids, and to the first of equally near ones. The runner-up is
    /// exact if it lies within the margin.
    [[nodiscard]] Nearest search(std::span<const float> point, int guess, const Margin& margin) const {
        Nearest best{guess, centroids_.squared_distance(point, guess)};
        for (int from = -1; from != best.label;) {
            from = best.label;
            const double distance = std::sqrt(best.least);
            const double reach = distance + margin.safe_beyond(distance);
            for (const auto& [gap, rival] : lists_[from]) {
                if (gap > reach) break;
                const double squared = centroids_.squared_distance(point, rival);
                if (squared < best.least || (squared == best.least && rival < best.label)) {
                    best = {rival, squared};
                    break;
                }
                best.runner_up = std::min(best.runner_up, squared);
            }
        }
        return best;
    }

private:
    const Centroids& centroids_;
    std::vector<std::vector<std::pair<double, int>>>
        lists_;  ///< For each centroid the others, nearest first.
};

int nearest_in_float(std::span<const float> point, const Centroids& centroids, Ties ties) {
    float least = INFINITY;
    int label = 0;
    for (std::size_t c = 0; c < centroids.values.size() / point.size(); ++c) {
        float squared = 0;
        for (std::size_t d = 0; d < point.size(); ++d) {
            const float difference = point[d] - static_cast<float>(centroids.values[c * point.size() + d]);
            squared += difference * difference;
        }
        if (squared < least || (squared == least && ties == Ties::last)) label = static_cast<int>(c);
        least = std::min(least, squared);
    }
    return label;
}

/// One assignment. Returns whether it changed a label.
template <class Search>
bool relabel(Points points, Trajectory& trajectory, const Margin& margin, Ties ties, const Search& search) {
    const std::size_t n = points.size();
    double inertia = 0;
    bool changed = false;
    bool doubtful = false;
#pragma omp parallel for if (n >= parallel_from) reduction(+ : inertia) reduction(|| : changed, doubtful)
    for (std::size_t i = 0; i < n; ++i) {
        Nearest nearest = search(points[i], std::max(trajectory.labels[i], 0));
        if (ties != Ties::exact && nearest.runner_up <= nearest.least * (1 + 2 * distance_error(points.dims)))
            nearest.label = nearest_in_float(points[i], trajectory.centroids, ties);
        inertia += nearest.least;
        changed = changed || nearest.label != trajectory.labels[i];
        doubtful = doubtful || std::sqrt(nearest.runner_up) <= margin.safe_beyond(std::sqrt(nearest.least));
        trajectory.labels[i] = nearest.label;
    }
    trajectory.inertias.push_back(inertia);
    trajectory.certain = trajectory.certain && !doubtful;
    return changed;
}

bool assign(Points points, Trajectory& trajectory, Ties ties) {
    constexpr std::size_t least_points_per_list =
        8;  // With fewer, sorting the lists costs more than it saves.
    const Centroids& centroids = trajectory.centroids;
    const Margin margin(centroids, points.dims);
    if (points.values.size() < least_points_per_list * centroids.values.size()) {
        return relabel(points, trajectory, margin, ties,
                       [&](auto point, int /*guess*/) { return find_nearest(point, centroids); });
    }
    const NeighbourLists lists(centroids, points.dims);
    return relabel(points, trajectory, margin, ties,
                   [&](auto point, int guess) { return lists.search(point, guess, margin); });
}

}  // namespace

Nearest find_nearest(std::span<const float> point, const Centroids& centroids) {
    const std::size_t k = centroids.values.size() / point.size();
    Nearest best;
    for (std::size_t c = 0; c < k; ++c) {
        const double squared = centroids.squared_distance(point, c);
        best.runner_up = std::min(best.runner_up, std::max(squared, best.least));
        if (squared < best.least) best = {static_cast<int>(c), squared, best.runner_up};
    }
    return best;
}

Centroids find_means(Points points, std::span<const int> labels, const Centroids& old) {
    const std::size_t dims = points.dims;
    std::vector<double> sums(old.values.size());
    std::vector<double> magnitudes(old.values.size());
    std::vector<double> counts(old.values.size() / dims);
    for (std::size_t i = 0; i < labels.size(); ++i) {
        ++counts[labels[i]];
        for (std::size_t d = 0; d < dims; ++d) {
            sums[labels[i] * dims + d] += points[i][d];
            magnitudes[labels[i] * dims + d] += std::abs(points[i][d]);
        }
    }

    Centroids means = old;
    for (std::size_t j = 0; j < sums.size(); ++j) {
        const double count = counts[j / dims];
        if (count == 0) continue;
        const double size = magnitudes[j] / count + std::abs(old.values[j]);
        means.values[j] = sums[j] / count;
        means.tolerances[j] = (std::min(count, longest_sum) + 8) * unit_roundoff * size + underflow_allowance;
    }
    return means;
}

double inertia_of(Points points, std::span<const int> labels, const Centroids& centroids) {
    double inertia = 0;
#pragma omp parallel for if (labels.size() >= parallel_from) reduction(+ : inertia)
    for (std::size_t i = 0; i < labels.size(); ++i)
        inertia += centroids.squared_distance(points[i], labels[i]);
    return inertia;
}

Trajectory follow_lloyd(Points points, std::span<const float> start, int max_iterations, Ties ties) {
    Trajectory trajectory{Centroids(start), std::vector<int>(points.size(), -1)};
    while (true) {
        trajectory.converged = !assign(points, trajectory, ties);
        if (trajectory.converged || trajectory.updates == max_iterations) return trajectory;
        trajectory.centroids = find_means(points, trajectory.labels, trajectory.centroids);
        ++trajectory.updates;
    }
}

double inertia_tolerance(Points points, const Trajectory& trajectory) {
    // The errors of a long sum mostly cancel, and their worst case would hide a whole iteration. This allows
    // each coordinate of a centroid 2^8 units: the square root of the longest sum.
    float largest = 0;
    for (const float x : points.values) largest = std::max(largest, std::abs(x));
    const double shift = std::sqrt(longest_sum) * unit_roundoff * largest;

    const std::vector<double>& inertias = trajectory.inertias;
    const double last_gain = inertias.size() > 1 ? inertias[inertias.size() - 2] - inertias.back() : 0;
    return last_gain / 4 + 2 * distance_error(points.dims) * inertias.back() +
           static_cast<double>(points.values.size()) * (shift * shift + underflow_allowance);
}

}  // namespace warplab::kmeans_lesson
