// What the emulator finds, and how it tells. Each fault becomes one line of JSON in the report file.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "terms/kind.hpp"

namespace warplab::emulator {

/// Return addresses in the host program, innermost first. Whoever reads the report turns them into a line.
using Frames = std::vector<std::uint64_t>;

Frames host_frames();

/// A line of device code, or else a host call stack.
struct Place {
    std::string file;
    int line = 0;
    std::string action;  ///< "thread 37 of block 2 writes"
    Frames frames;
    std::optional<std::uint32_t> thread;  ///< Its number in the launch.
};

/// The array that a fault is about. Its name and shape may stand only in the source, so whoever reads the
/// report puts them in for `{array}` and `{element}` in the detail.
struct Subject {
    std::string name;  ///< Empty for a local array, and for an allocation that nobody has named.
    bool is_local = false;
    /// The call that allocated it comes last. Those before it may share its line.
    std::vector<Frames> allocations;
    std::size_t bytes = 0;

    std::int64_t offset = 0;  ///< Of the element.
    std::size_t width = 1;    ///< Of the element.

    // For an access outside the array.
    std::int64_t stride = 0;  ///< The bytes from one thread's element to the next's.
    unsigned threads = 0;     ///< blockDim.x

    std::uint64_t address = 0;  ///< Of the array.
};

struct Fault {
    FindingKind kind;
    std::string title;
    std::vector<Place> places;
    std::string detail;
    std::string advice;
    std::optional<Subject> subject;
};

enum class Severity {
    error,
    suspicion,  ///< Right programs do it too, so it counts only as the explanation of a wrong answer.
    warning,    ///< It is probably a mistake, and is shown, but fails nothing.
};

/// Records the fault, unless one with the same title and places is recorded already, and goes on.
void report(const Fault& fault, Severity severity);

/// Records an error and ends the program.
[[noreturn]] void stop(const Fault& fault);

/// Ends the program with the kind `unsupported`. `what` names the construct.
[[noreturn]] void stop_unsupported(const std::string& what, Place place);

/// From now on `listener` hears of each fault that is recorded, and whether the program ends with it.
void listen_to_faults(std::function<void(const Fault&, bool is_the_end)> listener);

/// While a thread has this set, reporting or stopping throws `Interrupted` and records nothing.
inline thread_local bool is_speculating = false;

struct Interrupted {};

/// The host line that is running now.
Place host_place(std::string action = {});

}  // namespace warplab::emulator
