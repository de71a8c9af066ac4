#include "classroom/gradebook.hpp"

#include <fmt/format.h>

#include "system/pattern.hpp"
#include "table/names.hpp"
#include "table/number.hpp"

namespace warplab {

Gradebook::Gradebook(const fs::path& file, const std::string& column)
    : file_(file), sheet_(file), header_(header_of(sheet_, file)), people_(people_in(sheet_, header_)) {
    if (sheet_.find(header_, "Identifier")) {
        read_moodle(column.empty() ? "Grade" : column);
    } else if (sheet_.find(header_, "ID") && sheet_.find(header_, "Section")) {
        read_canvas(column);
    } else {
        throw InputError(
            fmt::format("{} is neither a Canvas gradebook, with ID and Section, nor a Moodle grading "
                        "worksheet, with Identifier and Grade",
                        file.string()));
    }
}

void Gradebook::read_moodle(const std::string& column) {
    const auto found = sheet_.find(header_, column);
    if (!found) throw InputError(fmt::format("{} has no column named {}", file_.string(), column));
    column_ = *found;
    points_column_ = sheet_.find(header_, "Maximum Grade");
    if (sheet_.find(header_, "Scale")) {
        throw InputError(
            file_.string() +
            " grades on a scale, and warplab gives points. In the assignment's settings, set the "
            "grade's type to Point, and download the worksheet again.");
    }
    for (const Enrolled& person : people_) {
        if (points_column_ && number_at(*person.row, *points_column_) > 0.0) continue;
        throw InputError(
            fmt::format("{}, line {}: there is no Maximum Grade, so the marks cannot be scaled. "
                        "Download the grading worksheet again, and keep that column.",
                        file_.string(), sheet_.line(*person.row)));
    }
}

void Gradebook::read_canvas(const std::string& column) {
    for (std::size_t row = header_ + 1; row < sheet_.rows(); ++row) {
        if (name_key(sheet_.cell(row, 0)) == "points_possible") points_row_ = row;
    }
    const Pattern assignment(R"(^(.*) \(\d+\)$)");
    std::vector<std::size_t> matching;
    std::string names;
    for (std::size_t i = sheet_.find(header_, "Section").value() + 1; i < sheet_.width(header_); ++i) {
        const std::string name = sheet_.cell(header_, i);
        const auto match = assignment.find_in(name);
        if (match) names += "\n  " + name;
        const bool named =
            name_key(name) == name_key(column) || (match && name_key(match->at(1)) == name_key(column));
        if (column.empty() ? match.has_value() : named) matching.push_back(i);
    }
    if (matching.size() > 1 || (matching.empty() && !names.empty())) {
        throw InputError(
            fmt::format("say with --column which assignment of {} to fill in:{}", file_.string(), names));
    }
    column_ = matching.empty() ? sheet_.width(header_) : matching.front();
    if (matching.empty()) new_column_ = column.empty() ? "warplab" : column;
    if (matching.empty() || (points_row_ && number_at(*points_row_, column_) > 0.0)) return;
    throw InputError(
        fmt::format("{} gives no Points Possible for {}, so the marks cannot be scaled. Give the "
                    "assignment points in Canvas, export the gradebook again, and keep that row.",
                    file_.string(), sheet_.cell(header_, column_)));
}

std::optional<double> Gradebook::number_at(std::size_t row, std::size_t column) const {
    const auto reading = read_number(sheet_.cell(row, column))
                             .choose(sheet_.separator() == ';' ? DecimalMark::comma : DecimalMark::point);
    return reading ? to_double(*reading) : std::nullopt;
}

}  // namespace warplab
