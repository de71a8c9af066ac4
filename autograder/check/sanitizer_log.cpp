#include "check/sanitizer_log.hpp"

#include <fmt/format.h>

#include "system/pattern.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

/// One report: a headline, and the indented lines below it.
using Record = std::vector<std::string>;
using Match = std::optional<std::vector<std::string>>;

std::vector<Record> records_in(const std::string& output) {
    constexpr std::string_view prefix = "========= ";
    std::vector<Record> records;
    for (const std::string& line : split(output, '\n')) {
        const std::size_t start = line.find(prefix);  // The student's own output may stand before it.
        if (start == std::string::npos || line.size() == start + prefix.size()) continue;
        const std::string text = line.substr(start + prefix.size());
        if (text.front() != ' ' || records.empty()) records.emplace_back();
        records.back().push_back(text);
    }
    return records;
}

Match find_in(const Record& record, const std::string& expression) {
    const Pattern pattern(expression);
    for (const std::string& line : record) {
        if (Match match = pattern.find_in(line)) return match;
    }
    return std::nullopt;
}

std::optional<Site> site_of(const std::string& line, const Program& program, const std::string& action) {
    static const Pattern place(R"( in (\S+):(\d+))");
    const Match match = place.find_in(line);
    return match ? site_in(program, match->at(1), to_line(match->at(2)), action) : std::nullopt;
}

/// The innermost frame in the student's code, with the thread that was there.
std::vector<Site> faulting_site(const Record& record, const Program& program, const std::string& verb) {
    const Match thread = find_in(record, R"(by thread (\S+) in block (\S+))");
    const auto coordinates = [](const std::string& text) {
        return text.ends_with(",0,0)") ? text.substr(1, text.size() - 6) : text;
    };
    const std::string action = thread ? fmt::format("thread {} of block {} {}", coordinates(thread->at(1)),
                                                    coordinates(thread->at(2)), verb)
                                      : "";
    for (const std::string& line : record) {
        if (const auto site = site_of(line, program, action)) return {*site};
    }
    return {};
}

/// Whether the address is one that a thread to spare in the last block would reach, with one element each.
bool fits_a_spare_thread(const Record& record, const std::string& distance, const std::string& size) {
    const Match thread = find_in(record, R"(by thread \((\d{1,4}),)");
    const int bytes = to_line(replace_all(distance, ",", ""));
    return thread && distance.size() < 8 && bytes <= (to_line(thread->at(1)) + 1) * to_line(size);
}

Finding bad_access(const Record& record, const std::vector<std::string>& access, const Program& program,
                   const std::function<bool(std::uint64_t)>& is_host_address) {
    const std::string& space = access[1];
    Finding finding{
        .kind = FindingKind::out_of_bounds,
        .title = fmt::format("Out-of-bounds {} in {} memory", access[2], space),
        .sites = faulting_site(record, program, access[2] == "read" ? "reads" : "writes"),
        .advice = "Work out the index that this thread uses, and compare it with the array's size."};
    if (const Match near =
            find_in(record, R"(is ([\d,]+) bytes (after|before) the nearest .* of size ([\d,]+))")) {
        finding.detail = fmt::format("The address is {} an array of {} bytes, at a distance of {}.",
                                     near->at(2), near->at(3), near->at(1));
        if (near->at(2) == "after" && fits_a_spare_thread(record, near->at(1), access[3]))
            finding.advice =
                "The last block usually has threads to spare. Is the index checked before it is used?";
    }
    const Match address = find_in(record, "(?:Address|Access to|Access at) 0x([0-9a-f]{1,16})");
    if (find_in(record, "is misaligned")) {
        finding.kind = FindingKind::misaligned;
        finding.title = fmt::format("Misaligned {} in {} memory", access[2], space);
        finding.detail =
            fmt::format("An access of {0} bytes needs an address that is a multiple of {0}.", access[3]);
        finding.advice = "A cast to a wider type, such as float4, is safe only at such an address.";
    } else if (address && is_host_address(std::stoull(address->at(1), nullptr, 16))) {
        finding.kind = FindingKind::host_pointer;
        finding.title = "Host memory used in a kernel";
        finding.detail.clear();
        finding.advice =
            "A kernel needs pointers from cudaMalloc. Copy the data there with cudaMemcpy first.";
    }
    return finding;
}

Finding race(const Record& record, const Program& program) {
    Finding finding{.kind = FindingKind::race,
                    .title = "Race on shared memory",
                    .advice =
                        "Nothing makes one thread wait for the other. Put __syncthreads() between the two "
                        "accesses, or __syncwarp() within a warp. In a loop, the next pass counts too."};
    for (std::size_t i = 0; i < std::min<std::size_t>(record.size(), 2); ++i) {
        const bool writes = record[i].find("Write access") != std::string::npos;
        const std::string action =
            fmt::format("{} {}", i == 0 ? "one thread" : "another", writes ? "writes" : "reads");
        if (const auto site = site_of(record[i], program, action)) finding.sites.push_back(*site);
    }
    const std::vector<Site>& sites = finding.sites;
    if (sites.size() == 2 && sites[0].line == sites[1].line && sites[0].action.ends_with("writes") &&
        sites[1].action.ends_with("writes")) {
        finding.advice =
            "Two threads write one element on the same line. Give each an element of its own, or "
            "use an atomic. If they do so in different passes of a loop, put a barrier between those.";
    }
    return finding;
}

const char* barrier_advice(const std::string& headline) {
    if (headline.find("Invalid argument") != std::string::npos)
        return "A mask must name the thread that passes it, and every thread that it names must make the "
               "call.";
    return "Every thread that it names must reach it. Move it out of the branch.";
}

}  // namespace

std::optional<Finding> read_sanitizer_log(const std::string& output, const Program& program,
                                          const std::function<bool(std::uint64_t)>& is_host_address) {
    static const Pattern invalid(R"(^Invalid __(\w+)__ (\w+) of size (\d+))");
    for (const Record& record : records_in(output)) {
        const std::string& headline = record.front();
        if (const Match access = invalid.find_in(headline)) {
            return bad_access(record, *access, program, is_host_address);
        }
        if (headline.find("Race reported between") != std::string::npos) return race(record, program);
        if (headline.starts_with("Barrier error detected")) {
            return Finding{.kind = FindingKind::barrier,
                           .title = "A barrier or shuffle that not all threads reach",
                           .sites = faulting_site(record, program, "waits"),
                           .detail = headline,
                           .advice = barrier_advice(headline)};
        }
    }
    return std::nullopt;
}

}  // namespace warplab
