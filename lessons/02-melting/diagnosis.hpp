// Recognises the usual mistakes by what they would compute. Each function returns advice, or "".
#pragma once

#include <span>
#include <string>

#include "lesson/judge.hpp"
#include "oracle.hpp"

namespace warplab::melting_lesson {

std::string diagnose_time(const Particle& p, std::span<const float> temperature,
                          std::span<const float> seconds, const Miss& miss);

/// `seconds` holds the layers' times, which were found right.
std::string diagnose_total(std::span<const float> seconds, const Miss& miss);

std::string diagnose_elapsed(const PrefixSums& sums, std::span<const double> elapsed, const Miss& miss);

}  // namespace warplab::melting_lesson
