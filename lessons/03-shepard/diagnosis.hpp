// Recognises the usual mistakes by what they would compute.
#pragma once

#include <span>
#include <string>

#include "lesson/judge.hpp"
#include "oracle.hpp"

namespace warplab::shepard_lesson {

/// Advice, or "" if the results bear out no known mistake.
std::string diagnose(const Inputs<float>& inputs, std::span<const float> results, const Miss& miss);

}  // namespace warplab::shepard_lesson
