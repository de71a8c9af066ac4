#include "compile/diagnostics.hpp"

#include <fmt/format.h>

#include <set>

#include "compile/own_sources.hpp"
#include "compile/stand_ins.hpp"
#include "compile/unsupported.hpp"
#include "machine/doctor.hpp"
#include "system/pattern.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

constexpr std::size_t most_errors = 3;  // Later errors usually follow from the first.
constexpr std::size_t most_characters = 1500;

void rule_out_machine(const Outcome& outcome) {
    const bool killed = outcome.was_killed() || outcome.output.starts_with("bwrap: ");
    // Not in a line that quotes the student's code or its #error.
    const Pattern exhausted(
        R"(^(?!\s|submission\.cu|beside/|#).*(: (No space left on device|Disk quota exceeded)$|: cannot find -l))");
    if (killed || exhausted.occurs_in_a_line_of(outcome.output)) throw tools_failed(outcome.output);
}

Finding quoting(const Program& program, const std::string& title, const std::string& output) {
    return {.kind = FindingKind::compile,
            .title = title,
            .detail = with_real_names(program, std::string(trim(output.substr(0, most_characters))))};
}

constexpr const char* device_only_advice =
    "Only device code can call it. On the host, use an ordinary function, such as std::sin for __sinf.";

/// The cure for the errors that beginners meet most, in clang's words or in nvcc's.
std::string advice_for(const std::string& error) {
    static const std::vector<std::pair<Pattern, const char*>> cures{
        {Pattern("^expected"), "What is missing may belong at the end of the line before."},
        {Pattern("(call|reference) to __host__ function|calling a (constexpr )?__host__ function"),
         "Device code can call only functions that are marked __device__. Mark your own, and write by hand "
         "what you took from the standard library."},
        {Pattern("(call|reference) to __device__ function|calling a __device__ function"),
         device_only_advice},
        {Pattern(R"(identifier ['"]__(shfl(_up|_down|_xor)?|any|all|ballot)['"])"),
         "Today's cards have only the form that ends in _sync and takes a mask first."},
        {Pattern("deduced conflicting types"), "Give both arguments the same type."},
        {Pattern("variable.length array|expression must have a constant value"),
         "An array's size must be known when the file is compiled. Use a constexpr that is large enough."},
    };
    for (const auto& [pattern, cure] : cures) {
        if (pattern.occurs_in_a_line_of(error)) return cure;
    }
    return "";
}

std::vector<Finding> errors_in(const Program& program, const std::string& output) {
    // nvcc writes FILE(LINE): error: TEXT, and the others FILE:LINE:COLUMN: error: TEXT.
    const Pattern error(R"(^([^:(]+)[:(](\d+)(?::\d+)?\)?: (?:fatal |catastrophic )?error[^:]*: (.*))");
    const Pattern reason(R"(: note: candidate (?:function|template)[\w ]*: (?!requires )(.*))");
    const Pattern request(R"(^([^:]+):(\d+):\d+: note: .* requested here)");
    std::vector<Finding> findings;
    std::string homeless;       // An error in a library's template belongs to the line that uses it.
    bool wants_reason = false;  // "No matching function" leaves the reason to the notes below it.
    for (const std::string& line : split(output, '\n')) {
        if (const auto note = wants_reason ? reason.find_in(line) : std::nullopt) {
            findings.back().detail += "\n" + note->at(1);
            wants_reason = false;
        }
        auto match = error.find_in(line);
        if (match) homeless = match->at(3);
        if (!match && !homeless.empty()) match = request.find_in(line);
        const auto site = match ? site_in(program, match->at(1), to_line(match->at(2))) : std::nullopt;
        if (match) wants_reason = false;
        if (!site || findings.size() == most_errors) continue;
        wants_reason = homeless.starts_with("no matching");
        findings.push_back({FindingKind::compile, "Compile error", "", {*site}, std::exchange(homeless, {})});
    }
    for (Finding& finding : findings) finding.advice = advice_for(finding.detail);
    return findings;
}

}  // namespace

MachineError tools_failed(const std::string& output) {
    if (const auto known = explain_compiler_failure(output))
        return MachineError{known->detail + " " + known->cure};
    return MachineError{
        fmt::format("the compiler failed for a reason outside your file. Run `warplab doctor`.\n{}",
                    trim(output.substr(0, most_characters)))};
}

void rule_out_unsupported(const Program& program, const Outcome& outcome) {
    const std::optional<std::string> construct =
        unsupported_construct(outcome.output, join(own_sources(program), "\n"));
    if (!construct) return;
    const std::vector<Finding> errors = errors_in(program, outcome.output);
    const bool lacks_package =
        Pattern(R"(^(Thrust|libcu\+\+|a part of CUB) )").find_in(*construct) && !find_open_libraries();
    throw Rejection(
        {.kind = FindingKind::unsupported,
         .title = "The emulator does not support " + *construct,
         .sites = errors.empty() ? std::vector<Site>() : errors.front().sites,
         .advice = lacks_package
                       ? "It needs the packages libthrust-dev and libcu++-dev, as Debian 12 has them. "
                         "Install those, or check it on a GPU."
                       : "This may be right CUDA. Check it on a GPU, or write that part in another way."});
}

std::vector<Finding> unset_variables(const Program& program, bool certain) {
    const Pattern warning(fmt::format(R"(^([^:]+):(\d+):\d+: warning: (.*) \[-W{}uninitialized\])",
                                      certain ? "" : "sometimes-"));
    std::vector<Finding> findings;
    for (const std::string& line : split(program.warnings, '\n')) {
        const auto match = warning.find_in(line);
        if (const auto site = match ? site_in(program, match->at(1), to_line(match->at(2))) : std::nullopt) {
            findings.push_back({FindingKind::uninitialised,
                                "A variable is used before it is set",
                                "",
                                {*site},
                                match->at(3),
                                "A variable starts as garbage. Give it a value where it is declared."});
        }
    }
    return findings;
}

void reject_compilation(const Program& program, const Outcome& outcome) {
    rule_out_machine(outcome);
    if (outcome.ending == Ending::timed_out || outcome.excess != Excess::none) {
        throw Rejection({.kind = FindingKind::compile,
                         .title = outcome.excess == Excess::none
                                      ? "The compiler did not finish in time"
                                      : "The compiler ran out of memory or disk space",
                         .advice = "Look for runaway templates, unrolling or includes."});
    }
    std::vector<Finding> findings = errors_in(program, outcome.output);
    if (findings.empty()) findings.push_back(quoting(program, "Compile error", outcome.output));
    throw Rejection(findings.front(), std::vector(findings.begin() + 1, findings.end()));
}

void reject_link(const Program& program, const Outcome& outcome) {
    rule_out_machine(outcome);
    if (outcome.output.find("multiple definition of `main'") != std::string::npos) {
        throw Rejection({.kind = FindingKind::compile,
                         .title = "The file defines main",
                         .advice = "Remove it: the grader has its own, and calls your function from there."});
    }
    const Pattern undefined("undefined reference to `([^']*)'");
    std::set<std::string> names;
    for (const std::string& line : split(outcome.output, '\n')) {
        if (const auto match = undefined.find_in(line)) names.insert(match->at(1));
    }
    if (names.contains("main"))
        throw Rejection({.kind = FindingKind::compile, .title = "The program has no main function"});
    if (names.empty()) throw Rejection(quoting(program, "Link error", outcome.output));
    // The C library declares the fast intrinsics' names too, so their use on the host shows only here.
    if (Pattern(R"(^__\w+f$)").find_in(*names.begin())) {
        throw Rejection({FindingKind::compile,
                         *names.begin() + " is called on the host",
                         "",
                         {},
                         "",
                         device_only_advice});
    }
    throw Rejection({.kind = FindingKind::compile,
                     .title = "A function is not defined",
                     .detail = join({names.begin(), names.end()}, "\n"),
                     .advice =
                         "Its name and parameter types must match the lesson's header exactly, and it must "
                         "stand outside any namespace."});
}

}  // namespace warplab
