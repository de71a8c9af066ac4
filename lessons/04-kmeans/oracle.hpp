// Lloyd's method in float64, and the tolerances that kmeans.hpp derives.
#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <vector>

namespace warplab::kmeans_lesson {

constexpr double unit_roundoff = 0x1p-24;
constexpr double underflow_allowance = 1e-30;

/// The most terms that the tolerance allows for in one running sum.
constexpr double longest_sum = 1 << 16;

/// e in the contract: the share by which a squared distance may be off.
constexpr double distance_error(std::size_t dims) {
    return 2 * static_cast<double>(dims + 8) * unit_roundoff;
}

/// A view of rows of `dims` floats.
struct Points {
    std::span<const float> values;
    std::size_t dims = 1;

    [[nodiscard]] std::size_t size() const { return values.size() / dims; }
    [[nodiscard]] std::span<const float> operator[](std::size_t i) const {
        return values.subspan(i * dims, dims);
    }
};

/// Rows of float64 coordinates, and how far a right float32 program's may lie from each.
struct Centroids {
    std::vector<double> values;
    std::vector<double> tolerances;

    /// Given ones, which are exact.
    explicit Centroids(std::span<const float> given)
        : values(given.begin(), given.end()), tolerances(given.size()) {}

    [[nodiscard]] double squared_distance(std::span<const float> point, std::size_t c) const {
        const double* centroid = &values[c * point.size()];
        double sum = 0;
        for (std::size_t d = 0; d < point.size(); ++d) {
            sum += (point[d] - centroid[d]) * (point[d] - centroid[d]);
        }
        return sum;
    }
};

struct Nearest {
    int label = 0;
    double least = std::numeric_limits<double>::infinity();  ///< Both are squared distances.
    double runner_up = std::numeric_limits<double>::infinity();
};

Nearest find_nearest(std::span<const float> point, const Centroids& centroids);

/// The mean of each cluster. An empty one keeps its place and its tolerance.
Centroids find_means(Points points, std::span<const int> labels, const Centroids& old);

double inertia_of(Points points, std::span<const int> labels, const Centroids& centroids);

/// Who gets a point whose nearest centroids are equally near within rounding: the nearest in float64, or the
/// first or the last of those that are nearest in float32.
enum class Ties { exact, first, last };

/// What the contract's loop does in float64.
struct Trajectory {
    Centroids centroids;
    std::vector<int> labels;
    std::vector<double> inertias;  ///< After each assignment.
    int updates = 0;
    bool converged = false;
    /// Whether every assignment had such a margin that a right float32 program must have made the same one.
    bool certain = true;
};

Trajectory follow_lloyd(Points points, std::span<const float> start, int max_iterations,
                        Ties ties = Ties::exact);

/// How far a right program's final inertia may lie from that of a trajectory that is not certain.
double inertia_tolerance(Points points, const Trajectory& trajectory);

}  // namespace warplab::kmeans_lesson
