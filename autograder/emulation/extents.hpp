// Works out what stands between the brackets of an array's declaration.
#pragma once

#include <set>

#include "system/tokens.hpp"

namespace warplab {

/// An expression of whole numbers, + - * / << and parentheses. The file's constants and macros are looked up.
class ArrayExtent {
public:
    /// The file's tokens from `begin` up to `end`.
    ArrayExtent(const Tokens& file, std::size_t begin, std::size_t end) { expand(file, begin, end); }

    /// The names that the file gives no value.
    [[nodiscard]] std::set<std::string_view> unknowns() const;

    /// With `unknown` for each of those. NaN if it is no such expression.
    [[nodiscard]] double value(double unknown) const;

private:
    void expand(const Tokens& file, std::size_t begin, std::size_t end);

    Tokens tokens_;
    int lookups_ = 0;
};

}  // namespace warplab
