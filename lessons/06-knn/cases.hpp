// What each exercise is judged and timed on.
#pragma once

#include <functional>
#include <vector>

#include "calls.hpp"
#include "lesson/problem.hpp"

namespace warplab::knn_lesson {

/// Makes the inputs of a case, which can then become a call of the search or of the whole filter.
using Maker = std::function<Arrays(Random&)>;

/// A guide that is uniform in 0 to 8, and square fields that a poor classifier has labelled.
Maker plain(KnnProblem p);

std::vector<Maker> small_inputs();

/// The library route is spared the largest of both.
std::vector<Maker> wide_inputs(Formula formula);
std::vector<Maker> large_inputs(Formula formula);

/// The number of distances in all windows together.
double pairs_of(const KnnProblem& p);

}  // namespace warplab::knn_lesson
