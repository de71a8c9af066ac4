// warplab bench model
#pragma once

#include "course/course.hpp"
#include "system/files.hpp"

namespace warplab::bench {

struct ModelRequest {
    std::string card = "h100";
    std::string only;  ///< A pattern for "kernels/FILE" and "EXERCISE/FLAW".
    fs::path output;
};

/// Times the model's subjects on this machine's card, and adds them to the file.
int record_times(const Course& course, const ModelRequest& request);

/// Compares the model with the card's recorded times. It returns 1 if a target is missed.
int judge_model(const Course& course, const ModelRequest& request);

}  // namespace warplab::bench
