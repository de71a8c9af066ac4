// Which cells of a gradebook change, and to what.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "classroom/gradebook.hpp"
#include "classroom/replies.hpp"
#include "classroom/spelling.hpp"
#include "system/text.hpp"

namespace warplab {

class Gradebook::Filler {
public:
    Filler(const Gradebook& book, Class& graded, std::map<std::string, OwnCells>& own, bool overwrite)
        : book_(book), sheet_(book.sheet_), graded_(graded), own_(own), overwrite_(overwrite) {}

    void fill(const Student& student) {
        const std::size_t row = student.row.value();
        const auto locked = sheet_.find(book_.header_, "Grade can be changed");
        if (locked && sheet_.cell(row, *locked) == "No") {
            remark(student, "Moodle does not let this grade be changed");
            return;
        }
        const std::string& account = std::ranges::find(book_.people_, student.row, &Enrolled::row)->account;
        // Canvas adds its own number to the heading of a column that it has imported.
        std::string heading =
            book_.new_column_.empty() ? sheet_.cell(book_.header_, book_.column_) : book_.new_column_;
        if (book_.new_column_.empty()) heading.resize(std::min(heading.rfind(" ("), heading.size()));
        OwnCells& own = own_[heading + "/" + account];
        // A record that was read back from its outputs does not know the column.
        for (const std::string& key : {account, student.name}) {
            if (auto older = own_.extract("/" + key)) own.shares.merge(older.mapped().shares);
        }
        if (fill_mark(student, row, own)) fill_comment(student, row, own);
    }

    Sheet::Cells cells;

private:
    static std::string key_of(const std::string& text) { return fingerprint(letters_of(text)); }

    void remark(const Student& student, const std::string& cause) {
        graded_.remarks.push_back({student.name, cause, true});
    }

    void put(const Student& student, std::size_t row, std::size_t column, const std::string& text) {
        cells[row][column] = text;
        graded_.changes.push_back({student.name,
                                   column == book_.column_ ? "gradebook" : "gradebook's comment",
                                   sheet_.cell(row, column), text});
    }

    /// Returns whether the cell now says what the student's page does.
    bool fill_mark(const Student& student, std::size_t row, OwnCells& own) {
        const bool is_moodle = book_.points_column_.has_value();
        const std::size_t points_row = book_.points_row_.value_or(row);
        const std::size_t points_column = book_.points_column_.value_or(book_.column_);
        const bool stated = book_.new_column_.empty();
        const double points =
            stated ? book_.number_at(points_row, points_column).value() : graded_.full_marks();
        const auto scaled = [&](double share) { return std::round(share * points * 100) / 100; };
        const std::string old = sheet_.cell(row, book_.column_);
        const std::optional<double> number = book_.number_at(row, book_.column_);
        const auto holds = [&](double share) { return number && std::abs(*number - scaled(share)) < 0.001; };
        const bool is_own =
            old.empty() || std::ranges::any_of(own.shares, holds) || own.texts.contains(key_of(old));

        std::optional<double> share;
        std::string text = student.total.excused && !is_moodle ? "EX" : "";
        if (student.total.score) {
            share = *student.total.score / graded_.full_marks();
            if (is_moodle && *share > 1)
                remark(student, "Moodle takes no grade above the maximum, so the bonus is cut");
            if (is_moodle) share = std::min(*share, 1.0);
            const std::string sample = stated ? sheet_.cell(points_row, points_column) : "";
            const std::size_t mark = sample.find_last_of(".,");
            const bool comma = mark == std::string::npos ? sheet_.separator() == ';' : sample[mark] == ',';
            text = replace_all(score_text(scaled(*share)), ".", comma ? "," : ".");
        }
        if (student.total.excused && is_moodle)
            remark(student, "excused, which a worksheet cannot say. Exclude the grade in Moodle");
        if (share ? holds(*share) : old == text) return !text.empty();

        // A mark that a failure of the machine has taken away will come back.
        const bool passing = std::ranges::any_of(student.work, [](const Work& work) {
            return work.result.verdict == Verdict::not_graded && !work.files.empty();
        });
        if (text.empty() ? !is_own || passing : !is_own && !overwrite_) {
            remark(student,
                   text.empty()
                       ? fmt::format("there is no total, so the gradebook's {} is kept", old)
                       : fmt::format("the gradebook's {} is kept. --overwrite would write {}", old, text));
            return false;
        }
        put(student, row, book_.column_, text);
        if (share) own.shares.insert(*share);
        if (text == "EX") own.texts.insert(key_of(text));
        return true;
    }

    void fill_comment(const Student& student, std::size_t row, OwnCells& own) {
        const auto column = sheet_.find(book_.header_, "Feedback comments");
        if (!column) return;
        const std::string old = sheet_.cell(row, *column);
        const std::string words = student.total.score ? summary_for(graded_, student) : "";
        // Moodle reads the cell as HTML, and exports it as plain text.
        const std::string text =
            replace_all(replace_all(replace_all(words, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
        if (old == text || old == words) return;
        if (!old.empty() && !own.texts.contains(key_of(old)) && !(overwrite_ && !text.empty())) {
            graded_.remarks.push_back({student.name, "the gradebook's comment is kept"});
            return;
        }
        put(student, row, *column, text);
        own.texts.insert({key_of(words), key_of(text)});
    }

    const Gradebook& book_;
    const Sheet& sheet_;
    Class& graded_;
    std::map<std::string, OwnCells>& own_;
    bool overwrite_;
};

std::string Gradebook::filled(Class& graded, std::map<std::string, OwnCells>& own, bool overwrite) const {
    Filler filler(*this, graded, own, overwrite);
    if (!new_column_.empty()) {
        for (std::size_t row = header_; row < sheet_.rows(); ++row)
            filler.cells[row][column_] = row == header_ ? new_column_ : "";
        if (points_row_) filler.cells[*points_row_][column_] = score_text(graded.full_marks());
    }
    for (const Student& student : graded.students) {
        if (student.row) {
            filler.fill(student);
        } else {
            graded.remarks.push_back(
                {student.name, "no row of the gradebook is certainly this student's", true});
        }
    }
    return sheet_.with_cells(filler.cells);
}

}  // namespace warplab
