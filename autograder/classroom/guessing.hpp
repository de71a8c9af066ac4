// Which exercises a file could answer when it lacks a starter's name.
#pragma once

#include "classroom/deliveries.hpp"
#include "course/course.hpp"

namespace warplab {

struct Guess {
    std::vector<std::string> exercises;  ///< Their numbers. Empty if the file gives no sign.
    std::string evidence;                ///< "its name is close to 1-first-kernel.cu"
};

/// By the file's name, or else by the function that it defines.
Guess guess_exercises(const SentFile& file, const std::vector<Exercise>& all);

}  // namespace warplab
