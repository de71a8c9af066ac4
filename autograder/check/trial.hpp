// What the stages of one check share.
#pragma once

#include <cstdint>

#include "check/backend.hpp"
#include "check/examiner.hpp"
#include "result/result.hpp"

namespace warplab {

using Notes = std::vector<std::string>;

/// How often the last small case is called again, with new values.
constexpr std::size_t repeats = 3;

struct Trial {
    const Backend& backend;
    const Exercise& exercise;
    const Problem& problem;
    const Program& program;
    Random random;         ///< Each use forks it, so a seed gives the same cases however far a check gets.
    std::size_t jobs = 1;  ///< More than one if this check has a large enough machine to itself.

    [[nodiscard]] Call make(const Case& maker, std::string_view purpose, std::size_t index) const {
        Random values = random.fork(purpose, index);
        return maker(values);
    }

    [[nodiscard]] Call small_case(std::size_t index) const {
        return make(problem.small_cases.at(index), "small", index);
    }

    [[nodiscard]] Call repeat(std::size_t index) const {
        return make(problem.small_cases.back(), "repeat", index);
    }

    [[nodiscard]] Call wide_case(std::size_t index) const {
        return make(problem.wide_cases.at(index), "wide", index);
    }

    /// The exercise's counted case, or else its largest small one.
    [[nodiscard]] Call counted_case() const {
        return make(problem.counted.make ? problem.counted.make : problem.small_cases.back(), "counted", 0);
    }

    /// The settings count on the emulator alone.
    [[nodiscard]] Examiner examiner(EmulatorSettings settings = {}) const {
        constexpr std::size_t schedules = 1U << 16U;  // Too few to give the seed away to the worker.
        settings.schedule = random.fork("schedule").below(schedules);
        if (!settings.card) settings.card = exercise.card;
        settings.global_races_warn = exercise.global_races_warn;
        return {program, exercise.limits, problem.judge, random.fork("sampling"),
                backend.emulated() ? std::optional(settings) : std::nullopt};
    }
};

}  // namespace warplab
