#include "classroom/sheet.hpp"

#include <fmt/format.h>

#include "system/errors.hpp"
#include "table/layout.hpp"
#include "table/names.hpp"

namespace warplab {
namespace {

/// Where the cell that starts at `at` ends.
std::size_t end_of_cell(const std::string& text, std::size_t at, char separator) {
    if (const std::size_t first = text.find_first_not_of(' ', at);
        first < text.size() && text[first] == '"') {
        at = first;
        do {  // A doubled quote opens the cell again.
            at = text.find('"', at + 1) + 1;
        } while (at < text.size() && text[at] == '"');
    }
    return std::min(text.find_first_of(std::string{separator, '\r', '\n'}, at), text.size());
}

}  // namespace

Sheet::Sheet(const fs::path& file) : text_(read_file(file, std::uintmax_t{64} << 20U)) {
    if (text_.find('\0') != std::string::npos) {
        throw InputError(fmt::format(
            "{} is not UTF-8 text. If it is a workbook or UTF-16, save it as \"CSV UTF-8\".", file.string()));
    }
    std::string_view text = without_byte_order_mark(text_);
    const std::optional<char> declared = take_declared_separator(text);
    separator_ = declared ? *declared : find_separator(text);
    start_ = text_.size() - text.size();
    skipped_lines_ = declared ? 1 : 0;
    records_ = split_records(text, separator_);
    if (records_.bad_quote_line) {
        throw InputError(fmt::format("{}, line {}: a cell opens with a quote but does not end with one",
                                     file.string(), *records_.bad_quote_line + skipped_lines_));
    }
}

std::optional<std::size_t> Sheet::find(std::size_t row, const std::string& text) const {
    for (std::size_t column = 0; column < width(row); ++column) {
        if (name_key(records_.cell(row, column)) == name_key(text)) return column;
    }
    return std::nullopt;
}

std::string Sheet::with_cells(const Cells& cells) const {
    std::vector<std::size_t> line_starts;
    for (std::string_view rest = std::string_view(text_).substr(start_); !rest.empty(); take_line(rest))
        line_starts.push_back(text_.size() - rest.size());

    std::string result;
    std::size_t copied = 0;
    for (const auto& [row, values] : cells) {
        std::size_t start = line_starts.at(records_.rows[row].line - 1);
        std::size_t end = end_of_cell(text_, start, separator_);
        std::size_t reached = 0;
        for (const auto& [column, value] : values) {
            for (; reached < column && end < text_.size() && text_[end] == separator_; ++reached)
                end = end_of_cell(text_, start = end + 1, separator_);
            result.append(text_, copied, (reached < column ? end : start) - copied)
                .append(column - reached, separator_);
            const bool quote = value.find_first_of(std::string{separator_, '"', '\n'}) != std::string::npos;
            result += quote ? '"' + replace_all(value, "\"", "\"\"") + '"' : value;
            copied = end;
            reached = column;
        }
    }
    return result + text_.substr(copied);
}

}  // namespace warplab
