// What an output folder remembers from run to run.
#pragma once

#include <set>

#include "classroom/deliveries.hpp"
#include "classroom/roster.hpp"

namespace warplab {

/// How one item stood after a run.
struct PastMark {
    std::string mark;     ///< As `mark_text` writes it.
    std::string verdict;  ///< Empty for a part and for the total.
    std::string origin;
    std::string content;  ///< A fingerprint of the graded files.
};

struct PastStudent {
    std::string name;
    std::string id;
    std::map<std::string, PastMark> marks;  ///< By item, with the total under "".
};

/// What grading has put into a student's cells of a gradebook. Anything else there is a person's.
struct OwnCells {
    std::set<double> shares;      ///< Of the full marks.
    std::set<std::string> texts;  ///< Fingerprints of the letters of comments and of "EX".
};

struct ClassRecord {
    int run = 0;
    std::vector<SentFile> files;
    Roster people;
    std::vector<PastStudent> marks;
    std::vector<Change> changes;
    std::map<std::string, OwnCells> cells;       ///< By the column's heading and the account: "Lab/11".
    std::map<std::string, std::string> outputs;  ///< Fingerprints of the files that grading wrote.
};

/// Empty for a new folder. Throws InputError if the record is damaged or of a newer format.
ClassRecord load_record(const fs::path& out);

void save_record(const fs::path& out, const ClassRecord& record);

/// The record of a folder that has only its outputs, as the first release left them.
ClassRecord record_from_outputs(const fs::path& out);

std::string files_fingerprint(const std::map<std::string, std::string>& files);

}  // namespace warplab
