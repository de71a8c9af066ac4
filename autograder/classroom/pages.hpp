// The pages that people read after a class is graded.
#pragma once

#include "classroom/similarity.hpp"

namespace warplab {

/// For one student. It holds neither the seed nor anything of another student's.
std::string feedback_page(const Class& graded, const Student& student);

/// For the instructor: the spread of scores, the commonest faults, and what needs a person's attention.
/// `earlier` are the changes of the runs before.
std::string overview_page(const Class& graded, const std::vector<Change>& earlier,
                          const std::vector<SimilarPair>& pairs);

/// Serious remarks, work without a score, guessed files, and copies of the reference solution.
std::vector<Remark> needing_attention(const Class& graded);

}  // namespace warplab
