// A student's file, compiled and linked into a worker.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "result/finding.hpp"
#include "sandbox/cell.hpp"
#include "system/files.hpp"

namespace warplab {

/// The file is compiled as a copy under this name: compilers hand names to a shell, and users' names are any
/// text.
constexpr const char* compiled_name = "submission.cu";

struct Program {
    fs::path source;
    fs::path shown;                          ///< What findings call the source.
    std::string text;                        ///< The source as it was compiled.
    std::shared_ptr<ScratchFolder> scratch;  ///< It holds the folder of a trusted program,
    std::shared_ptr<Cell> cell;              ///< and this that of any other.
    fs::path tree;                           ///< If given, findings quote no file outside it.
    fs::path folder;
    std::vector<fs::path> linked;    ///< Other folders of the user's, which `link_name` leads to.
    std::vector<std::string> units;  ///< Files in `folder` that each include one further source.
    fs::path executable;
    std::string ptx;
    std::string warnings;  ///< The compiler's.
    std::vector<std::string>
        imports;  ///< The host functions that the student's code calls and does not define.

    /// A command that reads or runs the program, put in its sandbox if it has one.
    [[nodiscard]] Command guarded(Command command, const std::vector<fs::path>& writable = {}) const {
        return cell ? cell->confine(std::move(command), writable) : command;
    }
};

inline std::string link_name(std::size_t index) {
    return "linked" + std::to_string(index);
}

/// The line that a tool calls `file`:`line`, if it is in the student's file or in one beside it.
std::optional<Site> site_in(const Program& program, const fs::path& file, int line,
                            const std::string& action = {});

/// The lines of these return addresses that lie in the student's code, innermost first.
std::vector<Site> sites_on_stack(const Program& program, std::span<const std::uint64_t> frames,
                                 const std::string& action = {});

/// The innermost of those.
std::optional<Site> site_on_stack(const Program& program, std::span<const std::uint64_t> frames,
                                  const std::string& action = {});

/// A tool's output, with the file's own name in place of the copy's.
std::string with_real_names(const Program& program, std::string output);

}  // namespace warplab
