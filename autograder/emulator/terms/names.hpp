// The terms in this folder are shared by the emulator and the grader. In files they stand by their names.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace warplab {

/// The enumerator whose place this name has.
template <class Term, std::size_t count>
constexpr std::optional<Term> term_named(const std::array<std::string_view, count>& names,
                                         std::string_view name) {
    for (std::size_t i = 0; i < count; ++i) {
        if (names[i] == name) return static_cast<Term>(i);
    }
    return std::nullopt;
}

}  // namespace warplab
