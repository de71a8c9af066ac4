#include "emulation/extents.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <optional>
#include <string>

namespace warplab {
namespace {

// A file may define a constant by itself, or by very many others.
constexpr int most_lookups = 32;
constexpr std::size_t longest_extent = 200;

bool is_identifier(std::string_view token) {
    return is_word_character(token[0]) && std::isdigit(static_cast<unsigned char>(token[0])) == 0;
}

bool is_on_the_next_line(std::string_view before, std::string_view token) {
    return std::find(before.data(), token.data(), '\n') != token.data();
}

struct Definition {
    std::size_t begin;
    std::size_t end;
    bool is_macro;
};

/// The nearest `#define NAME ...` or `NAME = ...;` above the name.
std::optional<Definition> definition_of(const Tokens& file, std::size_t use) {
    for (std::size_t i = use; i-- > 1;) {
        if (file[i] != file[use]) continue;
        const bool is_macro = file[i - 1] == "define";
        if (!is_macro && (file[i + 1] != "=" || (!is_identifier(file[i - 1]) && file[i - 1] != ",")))
            continue;
        const std::size_t begin = i + (is_macro ? 1 : 2);
        for (std::size_t end = begin; end <= use; ++end) {
            if (is_macro ? is_on_the_next_line(file[end - 1], file[end])
                         : file[end] == ";" || file[end] == ",")
                return Definition{begin, end, is_macro};
            if (!is_macro && file[end] == ">") return std::nullopt;  // A template's default.
        }
    }
    return std::nullopt;
}

class Calculator {
public:
    Calculator(const Tokens& tokens, double unknown) : tokens_(tokens), unknown_(unknown) {}

    double whole() {
        const double value = shift();
        return next_ == tokens_.size() ? value : NAN;
    }

private:
    bool accept(std::string_view token) {
        const bool found = next_ < tokens_.size() && tokens_[next_] == token;
        if (found) ++next_;
        return found;
    }

    double shift() {
        const double value = sum();
        if (!accept("<")) return value;
        return accept("<") ? value * std::exp2(sum()) : NAN;
    }

    double sum() {
        for (double value = product();;) {
            const bool adds = accept("+");
            if (!adds && !accept("-")) return value;
            value += adds ? product() : -product();
        }
    }

    double product() {
        for (double value = factor();;) {
            const bool multiplies = accept("*");
            if (!multiplies && !accept("/")) return value;
            value = multiplies ? value * factor() : std::trunc(value / factor());
        }
    }

    double factor() {
        if (accept("(")) {
            const double value = shift();
            return accept(")") ? value : NAN;
        }
        if (next_ == tokens_.size() || !is_word_character(tokens_[next_][0])) return NAN;
        const std::string word(tokens_[next_++]);
        return is_identifier(word) ? unknown_ : std::strtod(word.c_str(), nullptr);
    }

    const Tokens& tokens_;
    double unknown_;
    std::size_t next_ = 0;
};

}  // namespace

void ArrayExtent::expand(const Tokens& file, std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end && tokens_.size() < longest_extent; ++i) {
        const bool looks = is_identifier(file[i]) && ++lookups_ <= most_lookups;
        const std::optional<Definition> definition = looks ? definition_of(file, i) : std::nullopt;
        if (!definition) {
            tokens_.push_back(file[i]);
            continue;
        }
        if (!definition->is_macro) tokens_.emplace_back("(");
        expand(file, definition->begin, definition->end);
        if (!definition->is_macro) tokens_.emplace_back(")");
    }
}

std::set<std::string_view> ArrayExtent::unknowns() const {
    std::set<std::string_view> names;
    std::copy_if(tokens_.begin(), tokens_.end(), std::inserter(names, names.end()), is_identifier);
    return names;
}

double ArrayExtent::value(double unknown) const {
    return Calculator(tokens_, unknown).whole();
}

}  // namespace warplab
