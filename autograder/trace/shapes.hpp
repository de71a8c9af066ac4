// Gives a traced launch's arrays the types and shapes that their programmer has in mind.
#pragma once

#include "trace/run.hpp"

namespace warplab {

/// Adds `shape` and `declared` to an array of the launch, which has its name, and may correct its `type`.
void add_shape(Json& launch, std::size_t index, const Program& program,
               const std::vector<ReviewedArray>& arguments);

}  // namespace warplab
