// What `warplab bench` times.
#pragma once

#include <vector>

#include "lesson/benchmark.hpp"

namespace warplab::kmeans_lesson {

std::vector<Benchmark> benchmarks();

}  // namespace warplab::kmeans_lesson
