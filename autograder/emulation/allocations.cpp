#include "emulation/allocations.hpp"

#include <algorithm>

#include "system/pattern.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

/// The first group of each match.
std::vector<std::string> all_matches(const Pattern& pattern, std::string_view code) {
    std::vector<std::string> names;
    while (const auto match = pattern.find_in(code)) {
        names.push_back(match->at(1));
        code.remove_prefix(code.find(match->at(0)) + match->at(0).size());
    }
    return names;
}

/// Whether the function goes on to return the variable, so that its caller has the better name.
bool is_handed_on(const Program& program, const Site& site, const std::string& name) {
    if (site.file != program.shown) return true;
    const std::vector<std::string> lines = split(program.text, '\n');
    for (auto line = lines.begin() + site.line - 1; line != lines.end() && !line->starts_with('}'); ++line) {
        if (line->find("return " + name + ";") != std::string::npos) return true;
    }
    return false;
}

/// How many of the allocations just before the last were made by this line too.
std::size_t place_in_line(const Program& program, const std::vector<std::vector<std::uint64_t>>& calls,
                          const Site& site) {
    const auto other = std::find_if(calls.rbegin() + 1, calls.rend(), [&](const auto& frames) {
        return std::ranges::none_of(sites_on_stack(program, frames), [&](const Site& each) {
            return each.line == site.line && each.file == site.file;
        });
    });
    return static_cast<std::size_t>(other - calls.rbegin() - 1);
}

}  // namespace

std::string name_of_allocation(const Program& program, const std::vector<std::vector<std::uint64_t>>& calls) {
    static const Pattern passed(R"(\bcuda(?:Malloc\w*|HostAlloc)\s*\([^&,;]*&\s*((?:[\w.\[\]]|->)+))");
    static const Pattern assigned(R"(((?:[\w.]|->)+)\s*=\s*[\w:.]+(?:<[^=;<]*>)?\()");
    if (calls.empty()) return "";
    for (const Site& site : sites_on_stack(program, calls.back())) {
        const bool is_direct = site.code.find("cudaMalloc") != std::string::npos || passed.find_in(site.code);
        const std::vector<std::string> names = all_matches(is_direct ? passed : assigned, site.code);
        if (names.empty() && (is_direct || site.code.starts_with("return "))) continue;
        const std::size_t place = names.size() > 1 ? place_in_line(program, calls, site) : 0;
        if (place >= names.size()) return "";
        if (!is_handed_on(program, site, names[place])) return names[place];
    }
    return "";
}

}  // namespace warplab
