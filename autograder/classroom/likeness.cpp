#include "classroom/likeness.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <vector>

namespace warplab {
namespace {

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
