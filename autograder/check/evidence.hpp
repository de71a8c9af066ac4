// A case as it ran, and its outputs beside the expected ones: for a terminal, for files and for a trace.
#pragma once

#include "lesson/problem.hpp"
#include "system/files.hpp"

namespace warplab {

struct CaseEvidence {
    Call call;
    bool has_outputs = false;  ///< The function returned, and its outputs were read.
    std::string printed;       ///< In this call and those before it in the same worker.
};

enum class CellMark : char {
    plain = '.',
    wrong = 'w',
    unwritten = 'u',
    differs = 'd',  ///< From the baseline's, in an output that the judge has not gone through.
};

/// An argument of the case. Which of the three it has depends on its role, and on how far the call got.
struct ReviewedArray {
    std::string name;
    std::size_t columns = 0;
    std::size_t count = 0;
    std::optional<Values> given;
    std::optional<Values> expected;  ///< The CPU baseline's.
    std::optional<Values> actual;
    std::vector<CellMark> marks;  ///< For `actual`.

    /// The first that is wrong or unwritten, or else that differs.
    [[nodiscard]] std::optional<std::size_t> first_fault() const;
};

std::vector<ReviewedArray> review_arrays(const Problem& problem, const CaseEvidence& evidence);

/// With the fewest digits that tell it from any other, or with at most `digits`.
std::string spell_element(const Values& values, std::size_t index, int digits = 0);

/// All of a case's arrays as lines of text, or "" unless the case is tiny.
std::string list_tiny_case(const Problem& problem, const CaseEvidence& evidence);

/// Writes CSV files into a folder that exists, and returns a sentence on what it wrote.
std::string dump_case(const Problem& problem, const CaseEvidence& evidence, const fs::path& folder);

}  // namespace warplab
