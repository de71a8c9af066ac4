#include "compile/build.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "compile/build_folder.hpp"
#include "compile/diagnostics.hpp"
#include "system/parallel.hpp"
#include "system/process.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

constexpr Seconds compile_time_limit{180};
constexpr std::size_t compile_memory_limit = std::size_t{4} << 30U;
constexpr std::uintmax_t largest_source = 1U << 20U;

void append(Words& words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
}

Outcome run_tool(Words command, const Words& more, const Program& program) {
    append(command, more);
    // The diagnostics are read in English, and temporary files go with the folder.
    const Command tool{command, program.folder, {"LC_ALL=C", "TMPDIR=."}, compile_memory_limit};
    return run_command(program.guarded(tool, {program.folder}), compile_time_limit);
}

std::vector<std::string> symbols_of(const Program& program, const std::string& object,
                                    const std::string& selection) {
    const Outcome outcome = run_tool({"nm", "--portability", selection, object}, {}, program);
    if (!outcome.succeeded()) throw MachineError("nm failed: " + outcome.output);
    std::vector<std::string> names = split(outcome.output, '\n');
    for (std::string& name : names) name.erase(std::min(name.find(' '), name.size()));
    return names;
}

std::string support_key(const Toolchain& toolchain, const Recipe& recipe) {
    const fs::path worker = kit_root() / "autograder" / "worker";
    return toolchain.identity + join(toolchain.compile_support, " ") + folder_fingerprint(worker) +
           folder_fingerprint(recipe.lesson_folder);
}

/// The worker's own code and the lesson's entry as one object, compiled once and cached.
fs::path support_object(const Toolchain& toolchain, const Recipe& recipe) {
    fs::path cached =
        cache_folder() / fmt::format("worker-{}.o", fingerprint(support_key(toolchain, recipe)));
    static std::mutex building;
    const std::lock_guard guard(building);
    if (fs::exists(cached)) return cached;

    Program support;
    make_build_folder(support, recipe, nullptr);
    const fs::path& folder = support.folder;
    std::string unit = "#include \"lesson/entry.cpp\"\n";
    for (const char* part : {"faults", "intercept", "ledger", "main"}) {
        unit += fmt::format("#include \"worker/program/{}.cpp\"\n", part);
    }
    write_file(folder / "support.cpp", unit);
    const Outcome outcome = run_tool(toolchain.compile_support, {"-I.", "-c", "support.cpp"}, support);
    if (!outcome.succeeded()) throw tools_failed(outcome.output);
    write_file(cached, read_file(folder / "support.o"));
    return cached;
}

Words worker_arguments(const Recipe& recipe, const Program& program) {
    constexpr std::string_view wrapper = "__wrap_";
    Words linker{"--gc-sections", "--defsym=warplab_entry=warplab_entry_" + recipe.entry};
    const auto symbols = symbols_of(program, "worker.o", "--defined-only");
    if (std::count(symbols.begin(), symbols.end(), "warplab_entry_" + recipe.entry) == 0)
        throw MachineError("the lesson's entry.cpp has no entry named " + recipe.entry);
    for (const std::string& symbol : symbols) {
        if (symbol.starts_with(wrapper)) linker.push_back("--wrap=" + symbol.substr(wrapper.size()));
    }
    Words arguments{"worker.o"};
    for (const std::string& option : linker) append(arguments, {"-Xlinker", option});
    return arguments;
}

void compile(const Toolchain& toolchain, const Recipe& recipe, Program& program) {
    const fs::path& folder = program.folder;
    write_file(folder / compiled_name, program.text);
    fs::permissions(folder / compiled_name, fs::perms::others_read, fs::perm_options::add);
    Words flags{"-Ilesson", "-Icommon", "-Ibeside"};
    if (recipe.fast_math) flags.push_back(toolchain.fast_math);
    const std::vector<Words>& steps = toolchain.compile_submission;
    std::vector<Outcome> outcomes(steps.size());
    in_parallel(steps.size(), steps.size(),
                [&](std::size_t i) { outcomes[i] = run_tool(steps[i], flags, program); });
    for (const Outcome& outcome : outcomes) {
        if (outcome.succeeded()) continue;
        if (toolchain.emulated) rule_out_unsupported(program, outcome);
        reject_compilation(program, outcome);
    }
    program.warnings = outcomes.front().output;
    program.ptx = read_file(folder / "submission.ptx");
    program.imports = symbols_of(program, "submission.o", "--undefined-only");
}

void link(const Toolchain& toolchain, Words arguments, const Program& program) {
    append(arguments, {"submission.o", "-o", program.executable.filename().string()});
    append(arguments, toolchain.libraries);
    const auto is_cublas = [](const std::string& symbol) { return symbol.starts_with("cublas"); };
    if (std::any_of(program.imports.begin(), program.imports.end(), is_cublas))
        append(arguments, toolchain.cublas);
    const Outcome outcome = run_tool(toolchain.link, arguments, program);
    if (program.cell) program.cell->seal(program.folder);
    if (outcome.succeeded()) return;
    if (toolchain.emulated) rule_out_unsupported(program, outcome);
    reject_link(program, outcome);
}

Program start_program(const Toolchain& toolchain, const Recipe& recipe) {
    if (!fs::is_regular_file(recipe.source)) {
        throw Rejection(
            {.kind = FindingKind::missing, .title = "There is no file " + display_path(recipe.source)});
    }
    if (fs::file_size(recipe.source) > largest_source) {
        throw Rejection(
            {.kind = FindingKind::compile, .title = "The file is larger than the limit of 1 MiB"});
    }
    Program program{recipe.source, recipe.shown.empty() ? recipe.source : recipe.shown,
                    read_file(recipe.source)};
    program.tree = recipe.tree;
    make_build_folder(program, recipe, toolchain.sandbox);
    program.executable = program.folder / "warplab-worker";
    if (program.text.find('\0') != std::string::npos) {
        throw Rejection({.kind = FindingKind::compile,
                         .title = "The file is not plain text",
                         .advice = "Save it as UTF-8, not as UTF-16 or as a word processor's document."});
    }
    return program;
}

}  // namespace

Program build_program(const Toolchain& toolchain, const Recipe& recipe) {
    Program program = start_program(toolchain, recipe);
    // The kit's own code goes first: if that fails, the tools are at fault.
    copy_for_all(support_object(toolchain, recipe), program.folder / "worker.o");
    compile(toolchain, recipe, program);
    link(toolchain, worker_arguments(recipe, program), program);
    return program;
}

Program build_standalone(const Toolchain& toolchain, const fs::path& source, bool fast_math) {
    // A file in work/03-shepard/ may include that lesson's headers.
    const fs::path lesson = kit_root() / "lessons" / fs::absolute(source).parent_path().filename();
    const Recipe recipe{source, fs::exists(lesson / "lesson.yaml") ? lesson : common_folder(), "", fast_math};
    Program program = start_program(toolchain, recipe);
    compile(toolchain, recipe, program);
    link(toolchain, {}, program);
    return program;
}

Program build_reference(Toolchain toolchain, const Recipe& recipe) {
    toolchain.sandbox = nullptr;
    try {
        if (toolchain.emulated)
            return build_program(toolchain, recipe);  // Its device code lies in files of its own.
        Program program = start_program(toolchain, recipe);
        std::string key = support_key(toolchain, recipe) + recipe.entry + program.text +
                          folder_fingerprint(recipe.source.parent_path()) +
                          folder_fingerprint(common_folder());
        for (const Words& step : toolchain.compile_submission) key += join(step, " ");
        const fs::path cached = cache_folder() / ("solution-" + fingerprint(key));
        if (!fs::exists(cached)) write_file(cached, read_file(build_program(toolchain, recipe).executable));
        fs::copy_file(cached, program.executable);
        fs::permissions(program.executable, fs::perms::owner_all);
        return program;
    } catch (const Rejection& rejection) {
        throw MachineError(fmt::format("{} could not be built: {}\n{}", display_path(recipe.source),
                                       rejection.what(), rejection.findings.front().detail));
    }
}

}  // namespace warplab
