// fixtures/counters.csv is what Nsight Compute counted for counters/kernels.cu.
#include "catch.hpp"
#include "emulated.hpp"
#include "system/text.hpp"

using namespace warplab;

namespace {

/// Loads and stores together, under the emulator's names, for each kernel.
std::map<std::string, Counts> nsight_counts(const fs::path& file) {
    const std::map<std::string, Counter> counters{{"t_requests", Counter::global_requests},
                                                  {"t_sectors", Counter::global_sectors},
                                                  {"data_bank_conflicts", Counter::bank_conflicts}};
    const Pattern row(R"re(^(?:"[^"]*",){4}"(\w+)",.*"l1tex__(\w+?)_pipe_lsu.*"([\d,]+)"$)re");
    std::map<std::string, Counts> counts;
    for (const std::string& line : split(read_file(file), '\n')) {
        auto match = row.find_in(line);
        if (!match || !counters.contains(match->at(2))) continue;
        std::erase(match->at(3), ',');
        counts[match->at(1)][counters.at(match->at(2))] += std::stod(match->at(3));
    }
    return counts;
}

std::string compare_with_nsight(const Program& program) {
    const auto nsight = nsight_counts(program.source.parent_path().parent_path() / "fixtures/counters.csv");
    std::string failures = nsight.size() == 6 ? "" : "  the fixture does not hold six kernels\n";
    for (const auto& [kernel, counts] : nsight) {
        const Counts totals =
            emulate_standalone(program, {kernel}, {.counting = true}).record.profile.value().totals;
        for (const auto& [counter, count] : counts) {
            if (totals.at(counter) != count)
                failures +=
                    fmt::format("  {}: {} {}, not {}\n", kernel, totals.at(counter), name_of(counter), count);
        }
    }
    return failures;
}

}  // namespace

TEST_CASE("the emulator counts what Nsight Compute counted") {
    if (const auto failures = failures_in("conformance/counters", compare_with_nsight))
        CHECK(*failures == "");
}
