// The inputs that the exercises are judged and timed on. `place` is where the function finds its arrays.
#pragma once

#include <cstddef>
#include <vector>

#include "lesson/problem.hpp"

namespace warplab::vector_lesson {

/// `a` and `b` have the same length.
Call make_call(std::vector<float> a, std::vector<float> b, int terms, Place place);

std::vector<Case> small_cases(Place place);
std::vector<Case> wide_cases(Place place);
std::vector<Case> large_cases(Place place);

/// Random values. The CPU is timed on a slice, since every element costs it the same.
Workload workload(std::size_t n, int terms, Place place);

/// Random values, counted per element.
CountedCase counted_case(std::size_t n, int terms, Place place);

}  // namespace warplab::vector_lesson
