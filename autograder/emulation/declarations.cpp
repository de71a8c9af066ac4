#include "emulation/declarations.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "emulation/extents.hpp"

namespace warplab {
namespace {

/// 0 if the word names no built-in type.
std::int64_t size_of_type(std::string_view word) {
    static const std::map<std::string_view, std::int64_t> sizes{
        {"bool", 1},   {"char", 1},    {"uchar", 1},    {"int8_t", 1},   {"uint8_t", 1},
        {"short", 2},  {"ushort", 2},  {"int16_t", 2},  {"uint16_t", 2}, {"int", 4},
        {"uint", 4},   {"float", 4},   {"int32_t", 4},  {"uint32_t", 4}, {"long", 8},
        {"double", 8}, {"int64_t", 8}, {"uint64_t", 8}, {"size_t", 8}};
    const bool is_vector = word.back() >= '2' && word.back() <= '4';
    const auto found = sizes.find(is_vector ? word.substr(0, word.size() - 1) : word);
    return found == sizes.end() ? 0 : found->second * (is_vector ? word.back() - '0' : 1);
}

struct Declarator {
    std::int64_t element_bytes = 0;  ///< 0 if unknown.
    bool is_local = true;
};

/// What stands before the name at `position`, if that is a declaration.
std::optional<Declarator> declarator_at(const Tokens& tokens, std::size_t position) {
    static const std::set<std::string_view> verbs{"return", "else", "do", "case", "sizeof"};
    const std::string_view before = tokens[position - 1];
    if (before != "," && before != "*" && (!is_word_character(before[0]) || verbs.contains(before)))
        return std::nullopt;
    Declarator declarator;
    int depth = 0;
    bool in_own = true;
    for (std::size_t i = position; i-- > 0 && position - i < 100;) {
        const std::string_view token = tokens[i];
        if (token == ";" || token == "{" || token == "}") break;
        depth +=
            static_cast<int>(token == ")" || token == "]") - static_cast<int>(token == "(" || token == "[");
        if (depth < 0 || (in_own && token == "=")) return std::nullopt;
        in_own = in_own && token != ",";
        if (token == "__shared__" || token == "__constant__" || token == "__device__")
            declarator.is_local = false;
        if (depth > 0 || declarator.element_bytes != 0) continue;
        declarator.element_bytes = token == "unsigned" ? 4 : size_of_type(token);
    }
    if (before == "*") declarator.element_bytes = sizeof(void*);
    return declarator;
}

/// `position` is that of the first bracket.
std::vector<ArrayExtent> extents_at(const Tokens& tokens, std::size_t position) {
    std::vector<ArrayExtent> extents;
    for (auto open = tokens.begin() + static_cast<std::ptrdiff_t>(position);
         open != tokens.end() && *open == "[";) {
        const auto close = std::find(open, tokens.end(), "]");
        if (close == tokens.end() || extents.size() == 8) return {};
        extents.emplace_back(tokens, static_cast<std::size_t>(open + 1 - tokens.begin()),
                             static_cast<std::size_t>(close - tokens.begin()));
        open = close + 1;
    }
    return extents;
}

/// One name may be unknown, as a template's parameter is. Its value is then the one that gives the size.
std::optional<DeclaredArray> solve(const std::vector<ArrayExtent>& extents, std::int64_t element_bytes,
                                   const WantedArray& wanted) {
    std::set<std::string_view> unknowns;
    for (const ArrayExtent& extent : extents) unknowns.merge(extent.unknowns());
    const bool can_guess = element_bytes != 0 && !wanted.is_local;
    if (extents.empty() || unknowns.size() > (can_guess ? 1 : 0)) return std::nullopt;
    const auto bytes = static_cast<double>(wanted.bytes);
    for (int guess = 1; guess <= (unknowns.empty() ? 1 : 16'384); ++guess) {
        DeclaredArray array{std::string(wanted.name)};
        double count = 1;
        for (const ArrayExtent& extent : extents) {
            const double value = extent.value(guess);
            count *= value >= 1 && value <= bytes ? value : NAN;
            array.extents.push_back(std::isnan(count) ? 0 : static_cast<std::int64_t>(value));
        }
        const double element =
            element_bytes != 0 ? static_cast<double>(element_bytes) : std::floor(bytes / count);
        const double padding = bytes - count * element;
        if (!(element >= 1 && padding >= 0 && padding < (wanted.is_local ? 16 : 1))) continue;
        array.element_bytes = static_cast<std::int64_t>(element);
        return array;
    }
    return std::nullopt;
}

}  // namespace

std::optional<DeclaredArray> find_declaration(std::string_view source, const WantedArray& wanted) {
    constexpr int most_tries = 8;
    const Tokens tokens = tokens_of(source);
    std::size_t line_end = 0;
    for (int line = 0; line < wanted.line && line_end < source.size(); ++line)
        line_end = std::min(source.find('\n', line_end), source.size() - 1) + 1;

    std::vector<std::size_t> places;
    for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
        if (tokens[i] == wanted.name && tokens[i + 1] == "[") places.push_back(i);
    }
    const auto below = std::partition_point(places.begin(), places.end(), [&](std::size_t i) {
        return tokens[i].data() < source.data() + line_end;
    });
    std::reverse(places.begin(), below);
    int tries = 0;
    for (const std::size_t place : places) {
        const std::optional<Declarator> declarator = declarator_at(tokens, place);
        if (!declarator) continue;
        // Further up, a local array's name is another function's.
        if (++tries > (wanted.is_local ? 1 : most_tries)) break;
        if (declarator->is_local != wanted.is_local) continue;
        if (auto array = solve(extents_at(tokens, place + 1), declarator->element_bytes, wanted))
            return array;
    }
    return std::nullopt;
}

}  // namespace warplab
