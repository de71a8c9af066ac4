// Recognises the usual mistakes by what they would compute. Each function returns advice, or "".
#pragma once

#include <string>
#include <vector>

#include "lesson/call.hpp"
#include "review.hpp"

namespace warplab::knn_lesson {

std::string diagnose_search(const Search& search, const std::vector<Review>& faults);

/// `label` is the first wrong one.
std::string diagnose_vote(const Call& call, int label);

}  // namespace warplab::knn_lesson
