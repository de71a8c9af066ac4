#include "compile/program.hpp"

#include <fmt/format.h>

#include "system/process.hpp"
#include "system/text.hpp"

namespace warplab {

std::optional<Site> site_in(const Program& program, const fs::path& file, int line,
                            const std::string& action) {
    const bool own = file.filename() == compiled_name;
    std::size_t below = ("/" + file.string()).rfind("/beside/");
    fs::path name = below == std::string::npos ? file : fs::path(file.string().substr(below + 7));
    for (std::size_t i = 0; i < program.linked.size(); ++i) {
        const std::size_t at = ("/" + file.string()).rfind("/" + link_name(i) + "/");
        if (at == std::string::npos) continue;
        below = at;
        name = program.linked[i] / file.string().substr(at + link_name(i).size() + 1);
    }
    const fs::path source = own ? program.source : program.source.parent_path() / name;
    // A #line can name any file, and in a class all but the student's own are secret.
    const fs::path& tree = program.tree;
    const bool beside = (!file.has_parent_path() || below != std::string::npos) &&
                        (tree.empty() || lies_in(source.lexically_normal(), tree));
    std::error_code unreadable;
    if (line <= 0 || (!own && !(beside && fs::is_regular_file(source, unreadable)))) return std::nullopt;
    const std::vector<std::string> lines = split(own ? program.text : read_file(source), '\n');
    if (static_cast<std::size_t>(line) > lines.size()) return std::nullopt;
    return Site{own ? program.shown : (program.shown.parent_path() / name).lexically_normal(), line, action,
                std::string(trim(lines[static_cast<std::size_t>(line) - 1]))};
}

std::vector<Site> sites_on_stack(const Program& program, std::span<const std::uint64_t> frames,
                                 const std::string& action) {
    std::vector<std::string> arguments{"addr2line", "--inlines", "--functions", "--exe",
                                       program.executable.string()};
    for (const std::uint64_t address : frames) {
        if (address != 0)
            arguments.push_back(fmt::format("{:#x}", address - 1));  // Back into the call itself.
    }
    const std::vector<std::string> lines = split(run_command(program.guarded({arguments})).output, '\n');
    std::vector<Site> sites;
    bool in_stub = false;
    for (std::size_t i = 1; i < lines.size(); i += 2) {  // A function's name, then FILE:LINE.
        const std::string& line = lines[i];
        // A launch passes through generated code that bears the kernel's own line. The caller's is wanted.
        const bool from_stub = std::exchange(in_stub, line.find(".stub.c:") != std::string::npos);
        if (from_stub || lines[i - 1].find("__device_stub__") != std::string::npos) continue;
        const std::size_t colon = line.rfind(':');
        if (colon == std::string::npos) continue;
        const auto number = static_cast<int>(std::strtol(&line[colon + 1], nullptr, 10));
        if (auto site = site_in(program, line.substr(0, colon), number, action)) sites.push_back(*site);
    }
    return sites;
}

std::optional<Site> site_on_stack(const Program& program, std::span<const std::uint64_t> frames,
                                  const std::string& action) {
    const std::vector<Site> sites = sites_on_stack(program, frames, action);
    return sites.empty() ? std::nullopt : std::optional(sites.front());
}

std::string with_real_names(const Program& program, std::string output) {
    return replace_all(std::move(output), compiled_name, display_path(program.shown));
}

}  // namespace warplab
