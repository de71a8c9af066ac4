// Who is in a class, by the tables of Canvas, Moodle, GitHub Classroom or the instructor.
#pragma once

#include "classroom/sheet.hpp"
#include "classroom/student.hpp"

namespace warplab {

struct Enrolled {
    std::string name;     ///< Empty if the table has none, as under blind marking.
    std::string id;       ///< The instructor's own.
    std::string account;  ///< Canvas's user or Moodle's participant.
    Service service = Service::none;
    std::string github;
    std::vector<std::string> aliases;  ///< Logins, addresses and the registrar's number.
    std::string group;
    std::optional<double> days_late;
    bool submitted = false;          ///< Moodle holds work of theirs.
    bool trial = false;              ///< Canvas's test student.
    bool listed = false;             ///< On the course's roster, so in the class even with nothing sent.
    bool rostered = false;           ///< On it now or earlier, and so shown under its name.
    std::optional<std::size_t> row;  ///< In the gradebook.

    [[nodiscard]] const std::string& number() const { return id.empty() ? account : id; }

    /// Everything but the name that stands for this person, in lower case.
    [[nodiscard]] std::vector<std::string> keys() const;
};

using Roster = std::vector<Enrolled>;

/// The first row that names a column of people. Titles may stand above it. Throws InputError.
std::size_t header_of(const Sheet& sheet, const fs::path& file);

/// Each person has the row of this sheet.
Roster people_in(const Sheet& sheet, std::size_t header);

/// Throws InputError.
Roster read_roster(const fs::path& file);

/// Adds what `more` knows of those who are certainly the same, and appends the others. What `roster` already
/// says stands.
void merge_rosters(Roster& roster, const Roster& more);

}  // namespace warplab
