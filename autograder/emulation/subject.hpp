// Words the array that a fault is about as the source spells it. See Subject in emulator/report/fault.hpp.
#pragma once

#include "compile/program.hpp"
#include "system/json_file.hpp"

namespace warplab {

/// Fills in `{array}` and `{element}` in the finding's detail. Where the array's shape shows more than the
/// emulator could see, it replaces the advice.
void describe_subject(const Json& subject, const Program& program, Finding& finding);

}  // namespace warplab
