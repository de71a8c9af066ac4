// What `warplab bench` times.
#pragma once

#include <vector>

#include "lesson/benchmark.hpp"

namespace warplab::dbscan_lesson {

std::vector<Benchmark> benchmarks();

}  // namespace warplab::dbscan_lesson
