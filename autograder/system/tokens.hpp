// Source code as its tokens, for comparing files whatever their layout and comments.
#pragma once

#include <string_view>
#include <vector>

namespace warplab {

using Tokens = std::vector<std::string_view>;

bool is_word_character(char c);

/// The words, quotations and single marks of some code, as views of it. Comments are left out.
Tokens tokens_of(std::string_view text);

}  // namespace warplab
