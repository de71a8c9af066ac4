#include "core/calls.hpp"

#include <fmt/format.h>

#include <cstring>

#include "core/built_ins.hpp"
#include "memory/address_map.hpp"

namespace warplab::emulator {
namespace {

/// Of a variable's word, among all of the frame's.
std::size_t word_of(const Frame& frame, std::size_t variable, std::size_t word, unsigned lane) {
    return local_offset(frame.routine->variables.at(variable).offset + word * word_size, lane) / word_size;
}

void copy_variable(Frame& to, std::size_t target, const Frame& from, std::size_t source, Mask lanes) {
    const std::size_t size =
        std::min(to.routine->variables.at(target).size, from.routine->variables.at(source).size);
    Contents& contents = to.variables.contents;
    for (std::size_t word = 0; word * word_size < size; ++word) {
        const std::size_t write = word_of(to, target, word, 0);
        const std::size_t read = word_of(from, source, word, 0);
        for_each_lane(lanes, [&](unsigned lane) {
            std::memcpy(to.variables.data + (write + lane) * word_size,
                        from.variables.data + (read + lane) * word_size, word_size);
            if (contents.is_tracked()) contents.copy_word(write + lane, from.variables.contents, read + lane);
        });
    }
}

void call_routine(const Step& step, const Split& from, const CallSite& site, const Routine* routine,
                  Mask lanes) {
    const auto place = [&] { return step.place(first_lane(lanes), "calls"); };
    if (routine == nullptr || routine->is_kernel || routine->parameter_count != site.arguments.size() ||
        routine->variables.size() < site.arguments.size() + site.results.size()) {
        stop({FindingKind::out_of_bounds,
              "A pointer leads to no such device function",
              {place()},
              "",
              "A function's address, and an object's virtual functions, hold only on the side where they "
              "were taken."});
    }
    if (step.frame.depth + 1 == address_map::most_frames) {
        stop({FindingKind::out_of_bounds,
              "The stack overflowed",
              {place()},
              fmt::format("Calls are {} deep.", address_map::most_frames),
              "A thread's stack is small. Does the recursion end?"});
    }
    Frame& frame = enter(step.warp(), *routine, from.frame, lanes);
    frame.call_place = from.place;
    for (std::size_t i = 0; i < site.arguments.size(); ++i)
        copy_variable(frame, i, step.frame, site.arguments[i], lanes);
    step.warp().splits.push_back({&frame, 0, lanes});
}

}  // namespace

void call(const Step& step, const Split& from) {
    const CallSite& site = step.frame.routine->calls[step.instruction.target];
    const Program& program = step.grid().program;
    if (site.callee.empty()) {
        const Lanes& pointers = step.frame.read(step.instruction.base);
        for (Mask open = step.active; open != 0;) {
            const std::uint64_t pointer = pointers[first_lane(open)];
            Mask lanes = 0;
            for_each_lane(open,
                          [&](unsigned lane) { lanes |= pointers[lane] == pointer ? lane_bit(lane) : 0; });
            call_routine(step, from, site, program.routine_at(pointer), lanes);
            open &= ~lanes;
        }
    } else if (const Routine* routine = program.find_routine(site.callee)) {
        call_routine(step, from, site, routine, step.active);
    } else {
        for_each_lane(step.active, [&](unsigned lane) { call_built_in(step, site, lane); });
        step.warp().splits.push_back({from.frame, from.place + 1, step.active});
    }
}

void return_from(const Step& step) {
    Frame& caller = *step.frame.caller;
    const CallSite& site = caller.routine->calls[caller.routine->code[step.frame.call_place].target];
    for (std::size_t i = 0; i < site.results.size(); ++i) {
        copy_variable(caller, site.results[i], step.frame, step.frame.routine->parameter_count + i,
                      step.active);
    }
    step.frame.users &= ~step.active;
    step.warp().splits.push_back({step.frame.caller, step.frame.call_place + 1, step.active});
}

}  // namespace warplab::emulator
