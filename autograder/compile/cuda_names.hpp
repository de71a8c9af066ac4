// Headers and names that real CUDA has, from its public documentation.
#pragma once

#include <optional>
#include <string>

namespace warplab {

/// What part of CUDA a header belongs to, such as "Thrust". Nothing for a header that CUDA does not have.
std::optional<std::string> family_of_header(const std::string& path);

/// The same for a name that the emulator lacks. A member is given with its scope: "cub::BlockReduce". A plain
/// word, such as `half`, is CUDA's only if the file's `code` names the header that declares it.
std::optional<std::string> family_of_name(const std::string& name, const std::string& code);

}  // namespace warplab
