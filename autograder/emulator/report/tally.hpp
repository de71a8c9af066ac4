// Counters as they are reported: one line of JSON for each measurement.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>

#include "terms/counter.hpp"
#include "terms/estimate.hpp"

namespace warplab::emulator {

using CounterValues = std::map<Counter, std::uint64_t>;

struct Tally {
    CounterValues totals;
    std::map<std::pair<std::string, int>, CounterValues> lines;  ///< By file and line.
};

void report(const Tally& tally);
void report(const TimeEstimate& estimate);

}  // namespace warplab::emulator
