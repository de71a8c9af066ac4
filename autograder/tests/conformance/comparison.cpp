#include "comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <optional>
#include <string_view>

#include "system/text.hpp"

namespace warplab::conformance {
namespace {

/// LABEL within ULPS ABSOLUTE
constexpr std::size_t heading_words = 4;

struct Number {
    double value;
    bool is_float;
};

std::optional<Number> number_in(const std::string& word) {
    char* end = nullptr;
    const double value = std::strtod(word.c_str(), &end);
    const std::string_view suffix = end;
    if (end == word.c_str() || (!suffix.empty() && suffix != "f")) return std::nullopt;
    return Number{.value = value, .is_float = suffix == "f"};
}

/// The gap between neighbouring values of type T at this magnitude.
template <class T>
double ulp(double value) {
    using Limits = std::numeric_limits<T>;
    return std::ldexp(double{Limits::epsilon()},
                      std::ilogb(std::max(std::abs(value), double{Limits::min()})));
}

bool values_agree(const std::string& card_word, const std::string& emulator_word, double ulps,
                  double absolute) {
    const auto card = number_in(card_word);
    const auto emulator = number_in(emulator_word);
    if (!card || !emulator || card->is_float != emulator->is_float) return false;
    if (std::isnan(card->value)) return std::isnan(emulator->value);
    if (std::isinf(card->value)) return card->value == emulator->value;
    const double gap = card->is_float ? ulp<float>(card->value) : ulp<double>(card->value);
    return std::abs(card->value - emulator->value) <= ulps * gap + absolute;
}

std::optional<std::string> difference(const std::string& card_line, const std::string& emulator_line) {
    if (card_line == emulator_line) return std::nullopt;
    std::string both = fmt::format("the card printed `{}`, the emulator `{}`", card_line, emulator_line);
    const auto card = split(card_line, ' ');
    const auto emulator = split(emulator_line, ' ');
    if (card.size() <= heading_words || card[1] != "within" || card.size() != emulator.size() ||
        !std::equal(card.begin(), card.begin() + heading_words, emulator.begin()))
        return both;
    const auto ulps = number_in(card[2]);
    const auto absolute = number_in(card[3]);
    if (!ulps || !absolute) return both;
    for (std::size_t i = heading_words; i < card.size(); ++i) {
        if (!values_agree(card[i], emulator[i], ulps->value, absolute->value))
            return fmt::format("{}: value {} is {} on the card and {} in the emulator, beyond {} ulps + {}",
                               card[0], i - heading_words + 1, card[i], emulator[i], card[2], card[3]);
    }
    return std::nullopt;
}

}  // namespace

std::vector<std::string> differences(const std::string& card_output, const std::string& emulator_output) {
    const auto card = split(card_output, '\n');
    const auto emulator = split(emulator_output, '\n');
    if (card.empty()) return {"the card's recording is empty"};
    std::vector<std::string> messages;
    for (std::size_t i = 0; i < std::min(card.size(), emulator.size()); ++i) {
        if (const auto message = difference(card[i], emulator[i]))
            messages.push_back(fmt::format("line {}: {}", i + 1, *message));
    }
    if (card.size() != emulator.size())
        messages.push_back(
            fmt::format("the card printed {} lines, the emulator {}", card.size(), emulator.size()));
    return messages;
}

}  // namespace warplab::conformance
