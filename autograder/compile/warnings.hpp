// The compiler's warnings about the student's own lines.
#pragma once

#include <string>
#include <vector>

#include "compile/program.hpp"

namespace warplab {

struct CompilerWarning {
    Site site;
    std::string text;

    [[nodiscard]] bool is_missing_return() const;
};

/// One for each line at most, in clang's, nvcc's or g++'s words. A missing return comes first.
std::vector<CompilerWarning> warnings_of(const Program& program);

/// The first few as "FILE:LINE: warning: TEXT", and a count of the rest.
std::vector<std::string> describe_warnings(const std::vector<CompilerWarning>& warnings);

}  // namespace warplab
