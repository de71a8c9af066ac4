// Gaussian blobs in uniform noise: the lesson's random input, and a cheap way to judge it many times.
#pragma once

#include <vector>

#include "clustering.hpp"
#include "lesson/problem.hpp"

namespace warplab::dbscan_lesson {

struct Blobs {
    std::size_t points = 1;
    std::size_t dims = 1;
    std::size_t blobs = 1;
    double deviation = 0.005;
    float eps = 0.01F;
    int min_points = 4;
    double noise = 0.05;  ///< The share of the points that is spread over the whole cube.
    double side = 1;

    /// So many times the points, blobs and volume, which keeps the density.
    [[nodiscard]] Blobs times(double factor) const;
};

/// The exercises' timed cloud, and their benchmark.
constexpr Blobs small_8d{1 << 17, 8, 256};

/// The points lie on a lattice of at most 256 steps to eps, chosen so that no pair is within rounding of eps.
Cloud scatter(const Blobs& shape, Random& random);

/// The numbers from 0 to `count` - 1 in random order.
std::vector<int> permutation(std::size_t count, Random& random);

/// Each call is the same cloud in a new disguise: its rows and axes are shuffled, and some axes reflected.
Case disguised(Output output, const Blobs& shape);

/// With more than one part, the CPU is timed on one of them: fewer blobs, at the same density.
Workload workload(Output output, const Blobs& shape, double parts = 1);

/// The oracle's answer. For this thread's latest disguise it comes from the original, which is solved once.
Clustering answer_for(const Inputs& inputs);

}  // namespace warplab::dbscan_lesson
