// Runs a program again until its trace shows what matters, as clearly as it can be shown.
#pragma once

#include "trace/run.hpp"

namespace warplab {

/// `way` is that of the first run, whose times are kept. The steps are those of the unoptimised build, which
/// follow the source line by line, if that is allowed, is quick and ends in the same way.
TracedRun trace_closely(const TraceRunner& runner, const TraceWay& way, bool may_unoptimise);

}  // namespace warplab
