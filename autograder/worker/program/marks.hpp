// The worker's side of compile/marks.hpp. WARPLAB_MARKED names the marked device code.
#pragma once

namespace warplab::worker {

/// Puts the counts into the call's usage, if the marked code is running.
void collect_marks();

}  // namespace warplab::worker
