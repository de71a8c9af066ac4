// Carries out a plan on this machine.
#pragma once

#include <functional>

#include "check/backend.hpp"
#include "classroom/plan.hpp"

namespace warplab {

/// The plan's back end, in a tested sandbox if the plan asks for one. Throws MachineError.
Backend backend_for(const Plan& plan, const CourseFile& settings);

/// Checks the plan's unfinished tasks, and stores each result as it comes. `on_stored` is called for each.
/// Throws MachineError, before any is checked, if a known file fails.
void run_tasks(const Plan& plan, const Backend& backend, const std::function<void()>& on_stored = {});

/// The command with which another process checks every `parts`-th task of the saved plan. The part's number,
/// from 0, is still to be appended.
std::vector<std::string> part_command(const Plan& plan, const CourseFile& settings, std::size_t parts);

/// Shares the saved plan among the cards, with a process for each.
void run_on_cards(const Plan& plan, const CourseFile& settings, const std::vector<std::string>& cards);

}  // namespace warplab
