// What each exercise is judged and timed on.
#pragma once

#include <cstddef>

#include "lesson/problem.hpp"

namespace warplab::melting_lesson {

/// The most layers for which the float32 formula of 2.1 still has a tolerance that tells right from wrong.
constexpr std::size_t most_direct_layers = 100'000;

Problem layers_problem();
Problem precision_problem();
Problem reduction_problem();
Problem scan_problem();

/// A call of layer_times with a random particle and random temperatures.
Case layer_times_case(std::size_t layers);

/// A call of melt with a random particle and random temperatures.
Case melt_case(std::size_t layers, Place place = Place::device);

/// A call of melt_front with random times.
Case melt_front_case(std::size_t layers);

}  // namespace warplab::melting_lesson
