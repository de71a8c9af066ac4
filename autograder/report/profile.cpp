// Counters beside the source, and advice for the worst line.
#include <fmt/format.h>

#include <algorithm>

#include "report/report.hpp"
#include "system/files.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

constexpr double warp_size = 32;

double ratio(const Counts& counts, Counter part, Counter whole) {
    return counts.at(whole) > 0 ? counts.at(part) / counts.at(whole) : 0;
}

/// One way to lose time, in rough instruction slots of a warp. The weights only have to rank the causes.
struct Loss {
    double slots;
    std::string advice;
};

Loss greatest_loss(const LineCounts& line) {
    const Counts& counts = line.counts;
    const auto calls = [&](const char* name) { return line.site.code.find(name) != std::string::npos; };
    const double busy = counts.at(Counter::active_instructions) / warp_size;
    const std::vector<Loss> losses{
        {busy, "the busy lanes run the most instructions. Run this line less often, or make it cheaper."},
        {counts.at(Counter::instructions) / warp_size - busy,
         fmt::format("only {:.1f} of a warp's 32 lanes work there. Give neighbouring threads the same path, "
                     "or start more threads.",
                     warp_size * ratio(counts, Counter::active_instructions, Counter::instructions))},
        {4 * (counts.at(Counter::global_sectors) - counts.at(Counter::needed_sectors)),
         fmt::format("a request touches {:.1f} sectors where {:.1f} would do. Let neighbouring threads use "
                     "neighbouring addresses, or read the values once into shared memory or registers.",
                     ratio(counts, Counter::global_sectors, Counter::global_requests),
                     ratio(counts, Counter::needed_sectors, Counter::global_requests))},
        {4 * counts.at(Counter::bank_conflicts),
         calls("atomic")
             ? "atomics queue in shared memory. Combine values within the warp first, or keep several copies."
             : "its threads queue for the same bank of shared memory. Change which thread takes which "
               "element, or if they go down a column, pad each row by one."},
        {50 * (counts.at(Counter::atomics_on_one_address) > warp_size
                   ? counts.at(Counter::atomics_on_one_address)
                   : 0),
         fmt::format("{} atomics queue for one address. Combine them within the warp or block first.",
                     figure(counts.at(Counter::atomics_on_one_address)))},
        {calls("printf") ? 0 : 8 * counts.at(Counter::local_requests),  // Its arguments lie there too.
         "an array that is indexed at run time lies in local memory, not in registers. Make its bounds "
         "constants, so that the loop unrolls."},
    };
    return *std::max_element(losses.begin(), losses.end(),
                             [](const Loss& a, const Loss& b) { return a.slots < b.slots; });
}

std::string cell(double value) {
    return value > 0 ? figure(value) : "";
}

std::string format_lines(const Profile& profile) {
    constexpr std::size_t longest_code = 70;
    const auto row = [](const std::vector<std::string>& cells, const std::string& code) {
        return fmt::format("{:>6}{:>8}{:>7}{:>9}{:>11}{:>10}   {}\n", cells[0], cells[1], cells[2], cells[3],
                           cells[4], cells[5], code);
    };
    std::string text;
    fs::path file;
    for (const auto& [site, counts] : profile.lines) {
        if (counts.at(Counter::instructions) == 0) continue;
        if (std::exchange(file, site.file) != site.file) {
            text += "\n" +
                    row({"line", "instr.", "lanes", "sectors", "conflicts", "atomics"}, display_path(file));
        }
        text +=
            row({std::to_string(site.line),
                 fmt::format("{:.1f}%", 100 * counts.at(Counter::instructions) /
                                            profile.totals.at(Counter::instructions)),
                 fmt::format("{:.0f}",
                             warp_size * ratio(counts, Counter::active_instructions, Counter::instructions)),
                 cell(ratio(counts, Counter::global_sectors, Counter::global_requests)),
                 cell(counts.at(Counter::bank_conflicts)), cell(counts.at(Counter::atomics_on_one_address))},
                site.code.substr(0, longest_code));
    }
    return text +
           "\n  lanes: busy, of a warp's 32. sectors: of 32 bytes, per global request (4 for 32 floats in a "
           "row).\n"
           "  conflicts: extra turns in shared memory. atomics: the most on one address.\n";
}

}  // namespace

std::string format_profile(const Profile& profile) {
    std::string text = format_lines(profile) + "\n";
    for (const Counter counter :
         {Counter::instructions, Counter::longest_thread, Counter::global_sectors, Counter::bank_conflicts,
          Counter::global_atomics, Counter::launches, Counter::bytes_copied, Counter::bytes_not_overlapped}) {
        text += fmt::format("  {:<22}{:>15}\n", label_of(counter), figure(profile.totals.at(counter)));
    }
    const auto worst = std::max_element(
        profile.lines.begin(), profile.lines.end(),
        [](const auto& a, const auto& b) { return greatest_loss(a).slots < greatest_loss(b).slots; });
    if (worst != profile.lines.end()) {
        text += "\n" + format_finding({.title = "The worst line",
                                       .sites = {worst->site},
                                       .advice = "Here " + greatest_loss(*worst).advice});
    }
    return printable(text);
}

}  // namespace warplab
