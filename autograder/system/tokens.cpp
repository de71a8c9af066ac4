#include "system/tokens.hpp"

#include <algorithm>
#include <cctype>

namespace warplab {
namespace {

/// The length of the quotation that starts the text. A mark that its line leaves open stands alone.
std::size_t quotation_length(std::string_view text) {
    // The limit keeps a long line of open marks from being read again for each of them.
    const std::size_t limit = std::min<std::size_t>(text.size(), text.front() == '"' ? 1000 : 4);
    for (std::size_t i = 1; i < limit && text[i] != '\n'; i += text[i] == '\\' ? 2 : 1) {
        if (text[i] == text.front()) return i + 1;
    }
    return 1;
}

}  // namespace

bool is_word_character(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

Tokens tokens_of(std::string_view text) {
    Tokens tokens;
    while (!text.empty()) {
        std::size_t length = 1;
        if (text.starts_with("//")) {
            length = text.find('\n');
        } else if (text.starts_with("/*")) {
            length = std::min(text.find("*/", 2), text.size()) + 2;
        } else if (text.front() == '"' || text.front() == '\'') {
            tokens.push_back(text.substr(0, length = quotation_length(text)));
        } else if (std::isspace(static_cast<unsigned char>(text.front())) == 0) {
            const auto word = std::find_if_not(text.begin(), text.end(), is_word_character) - text.begin();
            tokens.push_back(text.substr(0, length = std::max<std::size_t>(1, word)));
        }
        text.remove_prefix(std::min(length, text.size()));
    }
    return tokens;
}

}  // namespace warplab
