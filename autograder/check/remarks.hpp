// What the compiler and the file's text add to a result. None of it changes the verdict or the score.
#pragma once

#include "compile/program.hpp"
#include "result/result.hpp"

namespace warplab {

/// Notes the compiler's warnings, and ignored errors where the exercise teaches checking. If a missing return
/// can explain the failure, it becomes the first finding.
void add_remarks(const Program& program, Result& result);

}  // namespace warplab
