#include "compile/reuse.hpp"

#include <sstream>

#include "compile/own_sources.hpp"
#include "compile/precompiled.hpp"
#include "compile/stand_ins.hpp"
#include "compile/tools.hpp"
#include "system/cache.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

struct StepFailure {
    Outcome outcome;
};

/// Empty if a name leads to no file, as happens when the compiler has escaped a space in it.
std::string state_of_inputs(const std::string& rule, const Program& program) {
    std::string state;
    std::istringstream words(replace_all(rule, own_folder, ""));
    for (std::string input; words >> input;) {
        if (input == "\\" || input.ends_with(':') || input.ends_with(".pch") || input == "/dev/null")
            continue;
        std::error_code missing;
        if (!fs::is_regular_file(program.folder / input, missing)) return "";
        state +=
            input.starts_with("/usr/") ? stamp_of(input) : fingerprint(read_file(program.folder / input));
        // A new file of the same name would take the place of this one.
        if (fs::exists(program.folder / "beside" / fs::path(input).filename(), missing)) state += input;
    }
    return fingerprint(state);
}

/// An entry's parts, each after a zero byte: the state, the rule that lists the inputs, the warnings and the
/// output.
std::string part_of(std::string_view entry, int index) {
    for (int i = 0; i <= index; ++i) entry.remove_prefix(entry.find('\0') + 1);
    return std::string(index == 3 ? entry : entry.substr(0, entry.find('\0')));
}

}  // namespace

Outcome run_or_reuse_step(const Toolchain& toolchain, const CompileStep& step, const Recipe& recipe,
                          const Program& program) try {
    if (!toolchain.emulated || program.cell || !program.linked.empty())
        return run_step(toolchain, step, recipe, program);
    const auto make = [&] {
        CompileStep listing = step;
        append(listing.arguments, {"-MD", "-MF", step.output + ".d"});
        const Outcome outcome = run_step(toolchain, listing, recipe, program);
        if (!outcome.succeeded()) throw StepFailure{outcome};
        const std::string rule = read_file(program.folder / (step.output + ".d"));
        return '\0' + state_of_inputs(rule, program) + '\0' + rule + '\0' + outcome.output + '\0' +
               read_file(program.folder / step.output);
    };
    const auto is_current = [&](std::string_view entry) {
        return !part_of(entry, 0).empty() && part_of(entry, 0) == state_of_inputs(part_of(entry, 1), program);
    };
    const std::string key = toolchain.identity + join(step.compiler, " ") +
                            join(recipe.options.definitions, "\n") +
                            (fs::is_symlink(program.folder / stand_in_folder / "cub") ? "real" : "") +
                            (recipe.fast_math ? toolchain.fast_math : "") + recipe.lesson_folder.string() +
                            join(own_sources(program), std::string(1, '\0'));
    const std::string entry = cached("step", key, make, is_current);
    provide(program, step.output, part_of(entry, 3));
    return {.output = part_of(entry, 2)};
} catch (const StepFailure& failure) {
    return failure.outcome;
}

}  // namespace warplab
