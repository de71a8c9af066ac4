// A CSV file of an instructor's in which single cells are replaced, while every other byte stays as it was.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "system/files.hpp"
#include "table/records.hpp"

namespace warplab {

class Sheet {
public:
    /// Throws InputError if the file is not CSV text.
    explicit Sheet(const fs::path& file);

    /// Blank rows are not counted.
    [[nodiscard]] std::size_t rows() const { return records_.rows.size(); }
    [[nodiscard]] std::size_t width(std::size_t row) const { return records_.rows[row].extent; }
    [[nodiscard]] std::string cell(std::size_t row, std::size_t column) const {
        return std::string(records_.cell(row, column));
    }
    [[nodiscard]] std::size_t line(std::size_t row) const { return records_.rows[row].line + skipped_lines_; }
    [[nodiscard]] char separator() const { return separator_; }

    /// The column in which a row has this text, whatever its letter case.
    [[nodiscard]] std::optional<std::size_t> find(std::size_t row, const std::string& text) const;

    using Cells = std::map<std::size_t, std::map<std::size_t, std::string>>;  ///< By row and column.

    /// The file with these cells replaced. A short row is lengthened.
    [[nodiscard]] std::string with_cells(const Cells& cells) const;

private:
    std::string text_;
    std::size_t start_ = 0;  ///< Past a byte-order mark and a declared separator.
    std::size_t skipped_lines_ = 0;
    char separator_ = ',';
    Records records_;
};

}  // namespace warplab
