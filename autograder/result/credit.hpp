// The parts that a score is made of.
#pragma once

#include "result/result.hpp"

namespace warplab {

struct Credit {
    std::string name;
    double points = 0;  ///< Below zero for a deduction.
    double most = 0;
    std::string remark;
};

/// Empty if the score is simply all or nothing.
std::vector<Credit> credits_of(const Result& result);

}  // namespace warplab
