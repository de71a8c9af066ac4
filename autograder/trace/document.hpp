// A trace as data, in the format of docs/trace-format.md, and as the page that shows it.
#pragma once

#include "trace/run.hpp"

namespace warplab {

/// What is traced, in words.
struct TraceHeading {
    std::string title;
    std::string input;  ///< The case, or empty.
    std::map<std::string, double, std::less<>> scalars;
    std::uint64_t seed = 0;
    std::string card;
};

Json trace_document(const TraceHeading& heading, const Program& program, TracedRun run);

/// One file, with its style and scripts inside.
std::string trace_page(const Json& document);

}  // namespace warplab
