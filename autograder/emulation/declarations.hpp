// Reads an array's shape from its declaration, since the compiled code keeps only its size. A reading counts
// only if it gives that size.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warplab {

struct DeclaredArray {
    std::string name;
    std::vector<std::int64_t> extents;  ///< Outermost first.
    std::int64_t element_bytes = 0;
};

struct WantedArray {
    std::string_view name;
    int line = 0;  ///< Where it is used. The nearest declaration above is tried first.
    std::int64_t bytes = 0;
    bool is_local = false;  ///< Then `bytes` may include the padding after it.
};

std::optional<DeclaredArray> find_declaration(std::string_view source, const WantedArray& wanted);

}  // namespace warplab
