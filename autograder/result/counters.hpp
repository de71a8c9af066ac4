// What the emulator counts in place of time.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "emulator/terms/counter.hpp"
#include "result/finding.hpp"
#include "system/text.hpp"

namespace warplab {

using Counts = std::map<Counter, double>;

struct LineCounts {
    Site site;
    Counts counts;
};

struct Profile {
    Counts totals;
    std::vector<LineCounts> lines;
};

/// One counter beside its limit.
struct GateReading {
    Counter counter{};
    std::string unit;  ///< "instructions per pair"
    double value = 0;
    double limit = 0;
};

/// The counter in a sentence: "global sectors".
inline std::string label_of(Counter counter) {
    return replace_all(std::string(name_of(counter)), "_", " ");
}

}  // namespace warplab
