// The outcome of checking one file, and its score.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "course/course.hpp"
#include "result/counters.hpp"
#include "result/finding.hpp"

namespace warplab {

struct CpuTimes {
    double one_core_ms = 0;
    double all_cores_ms = 0;
    int cores = 0;
    bool scaled = false;  ///< Measured on a slice of the input and multiplied up.
};

struct Speed {
    std::string input;
    double gpu_ms = 0;
    double spread_ms = 0;  ///< From the lower to the upper quartile.
    int calls = 0;
    CpuTimes cpu;
    std::optional<double> reference_ms;
    double required_speedup = 0;
    std::optional<double> record_ms;  ///< It changes no score.

    [[nodiscard]] double speedup() const { return cpu.one_core_ms / gpu_ms; }
};

/// What the cost model expects of the timed case on a named card.
struct EstimatedSpeed {
    std::string card;
    bool is_card_measured = false;
    std::string input;
    double gpu_ms = 0;
    CpuTimes cpu;
    double reference_ms = 0;  ///< The solution's estimate, or 0 if there is none.
    double required_ms = 0;   ///< 0 if the estimate is not graded.
    double known_error = 1;   ///< The factor by which it may miss that and still pass.

    [[nodiscard]] double speedup() const { return cpu.one_core_ms / gpu_ms; }
};

/// How far a file has come towards one of an exercise's aims, for partial credit.
struct Attainment {
    enum class Aim { cases, idea, speed };

    Aim aim = Aim::cases;
    std::string name;
    double own = 0;      ///< From 0 to 1.
    double starter = 0;  ///< The same for the untouched starter.
    std::string remark;
};

struct Result {
    Exercise exercise;
    std::filesystem::path file;
    Verdict verdict = Verdict::passed;
    std::vector<Finding> findings;
    std::vector<std::string> notes;  ///< What was not checked, and warnings. They change no score.
    std::string graded_on = "correctness";
    std::optional<Speed> speed;
    std::vector<GateReading> gates;
    std::string counted_input;
    double efficiency = 1;  ///< How much of the bar was reached: 1 at the bar.
    std::string device;
    bool untouched = false;               ///< The file is the starter, but for comments and layout.
    std::vector<Attainment> attainments;  ///< Of a failed file under partial credit.
    std::optional<EstimatedSpeed> estimate;
    bool is_traceable = false;  ///< `warplab trace` runs the case that failed.
    /// These two can be large, so `grade` drops them once its `on_result` has seen them.
    std::shared_ptr<const CaseEvidence> evidence;
    std::string printed;  ///< By the file, in the small cases and in one that failed.
};

/// Rounded down, so that a missed bar never shows as full marks. Empty if nothing was judged.
std::optional<double> score_of(const Result& result);

/// 0 if all passed, 2 if any could not be judged, else 1.
int exit_status(const std::vector<Result>& results);

}  // namespace warplab
