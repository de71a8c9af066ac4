// Recognises the usual mistakes by what they would compute. Each `diagnose` returns advice, or "".
#pragma once

#include <span>
#include <string>

#include "lesson/judge.hpp"
#include "oracle.hpp"

namespace warplab::kmeans_lesson {

using LabelSpan = std::span<const int>;

constexpr const char* cancellation_advice =
    "If you compute |x|^2 - 2 x.c + |c|^2, it cancels here. Subtract the coordinates, then square.";

bool agree(std::span<const float> got, const Centroids& expected);

/// `wrong` holds the points whose labels are wrong.
std::string diagnose_labels(Points points, LabelSpan labels, const Centroids& centroids,
                            std::span<const std::size_t> wrong);

std::string diagnose_distance(std::span<const float> point, const Centroids& centroids, const Miss& miss);

std::string diagnose_mean(Points points, LabelSpan labels, double old, const Miss& miss);

/// These three are for a call of the whole loop.
std::string diagnose_count(const Call& call, const Trajectory& trajectory);
std::string diagnose_centroids(const Call& call, const Trajectory& trajectory);
std::string diagnose_inertia(const Call& call, double got, const Trajectory& trajectory);

}  // namespace warplab::kmeans_lesson
