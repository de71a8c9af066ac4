#include "classroom/likeness.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <vector>

namespace warplab {
namespace {

using Tokens = std::vector<std::string_view>;

bool is_word_character(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

/// The length of the quotation that starts the text. A mark that its line leaves open stands alone.
std::size_t quotation_length(std::string_view text) {
    // The limit keeps a long line of open marks from being read again for each of them.
    const std::size_t limit = std::min<std::size_t>(text.size(), text.front() == '"' ? 1000 : 4);
    for (std::size_t i = 1; i < limit && text[i] != '\n'; i += text[i] == '\\' ? 2 : 1) {
        if (text[i] == text.front()) return i + 1;
    }
    return 1;
}

std::set<std::string> phrases_of(const Tokens& tokens) {
    constexpr std::size_t length = 8;
    std::set<std::string> phrases;
    for (std::size_t first = 0; first + length <= tokens.size(); ++first) {
        std::string phrase;
        for (std::size_t i = first; i < first + length; ++i) phrase.append(tokens[i]).push_back(' ');
        phrases.insert(phrase);
    }
    return phrases;
}

/// Each word is replaced by the place where it first appears, which renaming leaves as it is.
std::vector<std::size_t> shape_of(const Tokens& tokens) {
    std::map<std::string_view, std::size_t> first_seen;
    std::vector<std::size_t> shape;
    for (const std::string_view token : tokens) {
        const bool word = is_word_character(token.front());
        shape.push_back(word ? first_seen.emplace(token, 256 + shape.size()).first->second
                             : static_cast<unsigned char>(token.front()));
    }
    return shape;
}

}  // namespace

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

double share_of_solution(const std::string& text, const std::string& solution, const std::string& starter) {
    std::set<std::string> own = phrases_of(tokens_of(solution));
    for (const std::string& phrase : phrases_of(tokens_of(starter))) own.erase(phrase);
    const std::set<std::string> given = phrases_of(tokens_of(text));
    const auto found =
        std::count_if(own.begin(), own.end(), [&](const auto& each) { return given.contains(each); });
    return own.empty() ? 0 : static_cast<double>(found) / static_cast<double>(own.size());
}

bool is_copy(const std::string& text, const std::string& solution, const std::string& starter) {
    return share_of_solution(text, solution, starter) >= 0.9 ||
           shape_of(tokens_of(text)) == shape_of(tokens_of(solution));
}

}  // namespace warplab
