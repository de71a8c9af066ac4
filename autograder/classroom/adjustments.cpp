#include "classroom/adjustments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "classroom/sheet.hpp"
#include "table/names.hpp"
#include "table/number.hpp"

namespace warplab {
namespace {

constexpr std::array action_names{"set", "add", "excuse", "extend", "late", "file", "comment"};
constexpr std::array column_names{"student", "exercise", "action", "value", "comment"};

Action action_named(const std::string& name) {
    const auto* found = std::ranges::find(action_names, name_key(name));
    if (found != action_names.end()) return static_cast<Action>(found - action_names.begin());
    throw InputError(fmt::format("'{}' is no action. There are {}", name,
                                 join({action_names.begin(), action_names.end()}, ", ")));
}

/// An empty name stands for the whole assignment, and a lesson's for its exercises.
std::vector<Part> items_named(const std::string& name, const std::vector<Part>& items, const Course& course) {
    Part whole{"", 0};
    std::vector<std::string> names;
    for (const Part& item : items) {
        // A spreadsheet may have taken 1.1 for a number.
        if (name_key(item.name) == name_key(name) || item.name == replace_all(name, ",", ".")) return {item};
        whole.points += item.points;
        names.push_back(item.name);
    }
    if (name.empty()) return {whole};
    std::vector<Part> found;
    for (const Lesson& lesson : course) {
        for (const Exercise& exercise : lesson.exercises) {
            const auto item = std::ranges::find(items, exercise.number, &Part::name);
            if (item != items.end() && names_of(lesson, exercise).contains(lower_case(name)))
                found.push_back(*item);
        }
    }
    if (!found.empty()) return found;
    throw InputError(fmt::format("this assignment has no '{}'. It has {}", name, join(names, ", ")));
}

double number_in(const std::string& value, const char* unit) {
    const Readings readings = read_number(value);
    const auto reading =
        readings.choose(readings.with_point && value.find(',') == std::string::npos ? DecimalMark::point
                                                                                    : DecimalMark::unknown);
    const std::optional<double> number = reading ? to_double(*reading) : std::nullopt;
    if (!number || !(std::abs(*number) < 1e9))
        throw InputError(
            fmt::format("the value must be a number of {}, such as 2.5, and not '{}'", unit, value));
    return *number;
}

void read_value(Adjustment& adjustment, const std::string& value, const std::vector<Part>& items) {
    const Action action = adjustment.action;
    if (items.size() > 1 && (action == Action::set || action == Action::add || action == Action::file))
        throw InputError(fmt::format("'{}' needs one exercise, and not a lesson", name_of(action)));
    if (action == Action::set || action == Action::add) adjustment.number = number_in(value, "points");
    if (action == Action::extend || action == Action::late) adjustment.number = number_in(value, "days");
    if (action != Action::add && adjustment.number < 0) throw InputError("the value is below zero");
    if (action == Action::set && adjustment.number > items.front().points) {
        throw InputError(fmt::format("{} is more than the full marks of {:g}. For a bonus, use add", value,
                                     items.front().points));
    }
    if (action == Action::late && !items.front().name.empty())
        throw InputError("'late' holds for the whole assignment, so leave the exercise empty");
    if (action == Action::file && (adjustment.file = replace_all(value, "\\", "/")).empty())
        throw InputError("the value must name a file");
    if (action == Action::comment) adjustment.comment = trim(value + "\n" + adjustment.comment);
}

}  // namespace

std::string_view name_of(Action action) {
    return action_names.at(static_cast<std::size_t>(action));
}

std::vector<Adjustment> read_adjustments(const fs::path& file, const std::vector<Part>& items,
                                         const Course& course) {
    const Sheet sheet(file);
    std::size_t header = 0;
    while (header < sheet.rows() && !(sheet.find(header, "student") && sheet.find(header, "action")))
        ++header;
    if (header == sheet.rows())
        throw InputError(file.string() + " needs the heading student,exercise,action,value,comment");

    std::vector<Adjustment> all;
    for (std::size_t row = header; row < sheet.rows(); ++row) {
        const auto cell = [&](const char* name) {
            const auto column = sheet.find(header, name);
            return column ? sheet.cell(row, *column) : "";
        };
        const std::string place = fmt::format("{}, line {}", file.string(), sheet.line(row));
        try {
            // A misspelt heading would turn a row for one exercise into one for all.
            for (const char* name : column_names) {
                if (name != column_names.back() && !sheet.find(header, name))
                    throw InputError(fmt::format("there is no column named {}", name));
            }
            if (row == header) continue;
            if (sheet.width(row) > sheet.width(header))
                throw InputError("it has more cells than the heading. Put quotes around text with a comma");
            Adjustment adjustment{.student = cell("student"),
                                  .action = action_named(cell("action")),
                                  .comment = valid_utf8(cell("comment")),
                                  .place = place};
            const std::vector<Part> named = items_named(cell("exercise"), items, course);
            read_value(adjustment, cell("value"), named);
            for (const Part& item : named) all.emplace_back(adjustment).item = item.name;
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}: {}.", place, error.what()));
        }
    }
    return all;
}

std::string describe(const Adjustment& adjustment) {
    const double number = adjustment.number;
    const char* plural = std::abs(number) == 1 ? "" : "s";
    switch (adjustment.action) {
        case Action::set:
            return fmt::format("The mark is set to {:g}", number);
        case Action::add:
            return fmt::format("{:g} point{} {}", std::abs(number), plural,
                               number < 0 ? "taken off" : "added");
        case Action::excuse:
            return "Excused";
        case Action::extend:
            return fmt::format("The deadline is extended by {:g} day{}", number, plural);
        case Action::late:
            return fmt::format("It came {:g} day{} after the deadline", number, plural);
        case Action::file:
            return adjustment.file + " is graded";
        case Action::comment:
            break;
    }
    return "Comment";
}

}  // namespace warplab
