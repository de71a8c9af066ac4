// Writes grading's files among those of people, and loses none of theirs.
#pragma once

#include "classroom/class_record.hpp"
#include "classroom/zip.hpp"

namespace warplab {

class OutputFolder {
public:
    /// `record.outputs` says what earlier runs wrote, and is kept up to date.
    OutputFolder(fs::path out, ClassRecord& record) : out_(std::move(out)), record_(record) {}

    /// Moves to backup/ whatever a person has edited, or has put where one of `files` will go. Removes what
    /// an earlier run wrote and this one does not, but for `kept`. Returns the paths that were moved.
    std::vector<std::string> make_room(const FileTree& files, const std::set<fs::path>& kept = {});

    void write(const FileTree& files);

    [[nodiscard]] fs::path backup_folder() const;

private:
    fs::path out_;
    ClassRecord& record_;
};

}  // namespace warplab
