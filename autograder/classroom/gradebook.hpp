// The CSV files that Canvas and Moodle export, and take back with marks in them.
#pragma once

#include "classroom/class_record.hpp"

namespace warplab {

class Gradebook {
public:
    /// `column` names the assignment, if a Canvas export has several or lacks it. Throws InputError, also if
    /// the file does not say what the assignment is worth.
    Gradebook(const fs::path& file, const std::string& column);

    [[nodiscard]] const Roster& people() const { return people_; }

    /// The file with each total, scaled to the assignment's points. A cell that a person filled is kept
    /// unless `overwrite` is set. The class gains a change or a remark for each cell that differs from its
    /// mark, and `own` what was written.
    [[nodiscard]] std::string filled(Class& graded, std::map<std::string, OwnCells>& own,
                                     bool overwrite) const;

private:
    class Filler;

    void read_canvas(const std::string& column);
    void read_moodle(const std::string& column);
    [[nodiscard]] std::optional<double> number_at(std::size_t row, std::size_t column) const;

    fs::path file_;
    Sheet sheet_;
    std::size_t header_ = 0;
    Roster people_;
    std::size_t column_ = 0;
    std::string new_column_;                    ///< Its name, if the file does not have it yet.
    std::optional<std::size_t> points_row_;     ///< Canvas's "Points Possible".
    std::optional<std::size_t> points_column_;  ///< Moodle's "Maximum Grade".
};

}  // namespace warplab
