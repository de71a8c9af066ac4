// Whether a test must be skipped on this machine. If so, it is said in the words that CTest looks for.
#pragma once

#include <fmt/format.h>

#include <string_view>

#include "machine/clang.hpp"
#include "machine/gpu.hpp"

namespace warplab {

inline bool skipped_unless(bool present, std::string_view need) {
    if (!present) fmt::print("Skipped: this test needs {}.\n", need);
    return !present;
}

inline bool skipped_without_gpu() {
    return skipped_unless(has_card(), "a GPU");
}

inline bool skipped_without_clang() {
    return skipped_unless(find_clang().has_value(), "clang");
}

}  // namespace warplab
