#include "compile/tools.hpp"

#include "system/text.hpp"

namespace warplab {

void append(Words& words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
}

Outcome run_tool(Words command, const Words& more, const Program& program, const fs::path& below) {
    constexpr Seconds time_limit{180};
    constexpr std::size_t memory_limit = std::size_t{4} << 30U;
    append(command, more);
    // The diagnostics are read in English, and temporary files go with the folder.
    const Command tool{command,
                       below.empty() ? program.folder : program.folder / below,
                       {"LC_ALL=C", "TMPDIR=."},
                       memory_limit};
    Outcome outcome = run_command(program.guarded(tool, {tool.folder}), time_limit);
    outcome.output = replace_all(std::move(outcome.output), own_folder, "");
    return outcome;
}

Words symbols_of(const Program& program, const std::string& object, const std::string& selection) {
    const Outcome outcome = run_tool({"nm", "--portability", selection, object}, {}, program);
    if (!outcome.succeeded()) throw MachineError("nm failed: " + outcome.output);
    Words names = split(outcome.output, '\n');
    for (std::string& name : names) name.erase(std::min(name.find(' '), name.size()));
    return names;
}

void provide(const Program& program, const std::string& name, std::string_view content) {
    write_file(program.folder / name, content);
    fs::permissions(program.folder / name, fs::perms(0644));
}

}  // namespace warplab
