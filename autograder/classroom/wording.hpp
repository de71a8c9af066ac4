// Code, reduced to what new names, a new layout and a new order of functions leave as it is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace warplab {

/// A token that counts.
struct Term {
    std::uint64_t exact = 0;  ///< Its hash, which is the same for all names that a student may choose.
    std::uint64_t loose = 0;  ///< As above, and the same for all constants. It is 0 for `const` and the like.
    std::size_t back = 0;     ///< How many terms ago this name was last used, or 0.
    std::size_t file = 0;     ///< Its file's place among the files.
    int line = 0;
};

/// A function, or another declaration outside any.
using Passage = std::vector<Term>;

/// The hash of a run of terms within one passage.
using Phrase = std::uint64_t;

/// Each file is read up to its 10,000th term, and all together up to twice that.
std::vector<Passage> passages_of(const std::map<std::string, std::string>& files);

/// The run of this length, or as much of it as the passage holds. It tells which of its names are the same.
Phrase exact_phrase(const Passage& passage, std::size_t first, std::size_t length);

/// Short and long phrases, exact and loose, from every place. They are sorted and distinct.
std::vector<Phrase> all_phrases(const std::vector<Passage>& passages);

}  // namespace warplab
