// Judges the three functions against the float64 oracle, and names the likely cause of a mistake.
#pragma once

#include "lesson/judge.hpp"

namespace warplab::kmeans_lesson {

std::optional<Mistake> judge_assign(const Call& call, Random& random);
std::optional<Mistake> judge_update(const Call& call, Random& random);
std::optional<Mistake> judge_loop(const Call& call, Random& random);

/// Only that the loop's labels suit its centroids, for inputs on which the oracle's own loop takes too long.
std::optional<Mistake> judge_final_labels(const Call& call, Random& random);

}  // namespace warplab::kmeans_lesson
