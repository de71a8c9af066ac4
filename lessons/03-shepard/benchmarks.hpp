// What `warplab bench` times.
#pragma once

#include <vector>

#include "lesson/benchmark.hpp"

namespace warplab::shepard_lesson {

std::vector<Benchmark> benchmarks();

}  // namespace warplab::shepard_lesson
