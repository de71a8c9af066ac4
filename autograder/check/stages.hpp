// The order of a check's steps.
#pragma once

#include "check/early.hpp"
#include "check/speed.hpp"
#include "check/wide.hpp"

namespace warplab {

/// The trial of one file, in two halves. Each throws a Rejection at the first failure.
class Stages {
public:
    explicit Stages(const Trial& trial);

    /// It may share the machine with other files. On the emulator it is the whole check.
    void check_untimed(Result& result);

    /// It needs the card to itself.
    void check_timed(Result& result);

private:
    Trial trial_;
    Early<std::shared_ptr<Contestants>> large_cases_;
    Breadth breadth_;
};

}  // namespace warplab
