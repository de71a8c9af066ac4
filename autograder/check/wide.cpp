#include "check/wide.hpp"

#include <fmt/format.h>

#include "check/emulated.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

Breadth breadth_of(const Worker& worker) {
    return {worker.usage().value().most_blocks, worker.usage().value().most_threads};
}

Call call_at(const Trial& trial, const std::map<std::string, double>& limit) {
    Call call = trial.small_case(0);
    std::vector<std::string> sizes;
    for (const auto& [name, value] : limit) {
        call.scalars.at(name) = value;
        sizes.push_back(fmt::format("{} = {}", name, with_commas(static_cast<std::size_t>(value))));
    }
    call.description = join(sizes, ", ") + ", which the contract allows";
    return call;
}

/// A launch that is sized by the card's multiprocessors reaches its limits only on a large card.
NamedCard card_for_limits(const Exercise& exercise) {
    if (exercise.card) return *exercise.card;
    NamedCard card;
    const ModelledCard large = load_card("h100").figures;
    card.figures.multiprocessors = large.multiprocessors;
    card.figures.threads_per_multiprocessor = large.threads_per_multiprocessor;
    return card;
}

/// Gives false, with a note, if the emulator has no time for the call. The examiner is then used up.
bool examine_in_time(Examiner& examiner, Novelty& novelty, Call call, Notes& notes) {
    try {
        novelty.examine(examiner, std::move(call));
        return true;
    } catch (const Rejection& rejection) {
        // A right method can be costly here: a block for each element, say.
        if (!is_over_budget(rejection.findings.front())) throw;
        notes.push_back(fmt::format("The emulator had no time to finish the case with {}.",
                                    rejection.findings.front().input));
        return false;
    }
}

void check_beyond_fixed_grid(const Trial& trial, Novelty novelty, Notes& notes) {
    constexpr std::uint64_t most_threads = 1U << 16U;
    const std::uint64_t threads = novelty.fixed_threads();
    if (!trial.problem.sized_case || threads == 0 || threads > most_threads) return;
    Examiner examiner = trial.examiner({.budget = 2'000'000'000, .checks = "bounds"});
    // A whole warp may share an item. That size comes first, since there may be no time for the greater.
    for (const std::uint64_t items : {threads / 32 + 101, threads + 101}) {
        if (!examine_in_time(examiner, novelty, trial.make(trial.problem.sized_case(items), "sized", 0),
                             notes))
            return;
    }
}

}  // namespace

Breadth check_wide_cases(const Trial& trial, Novelty novelty, Notes& notes, const std::string& checks) {
    Breadth breadth;
    check_beyond_fixed_grid(trial, novelty, notes);
    for (std::size_t i = 0; i < trial.problem.wide_cases.size(); ++i) {
        Examiner examiner = trial.examiner(wide_settings(checks));
        for (; i < trial.problem.wide_cases.size(); ++i) {
            if (!examine_in_time(examiner, novelty, trial.wide_case(i), notes)) break;
            breadth.include(breadth_of(examiner.worker()));
        }
    }
    return breadth;
}

Breadth check_limits(const Trial& trial) {
    Breadth breadth;
    for (const auto& limit : trial.problem.limits) {
        Examiner examiner = trial.examiner({.card = card_for_limits(trial.exercise)});
        examiner.worker().set_time_limit(Seconds(trial.backend.emulated() ? 1 : 5));
        Call call = call_at(trial, limit);
        try {
            examiner.worker().run(call, {.launches = protocol::Launches::validate, .collect = false});
            breadth.include(breadth_of(examiner.worker()));
        } catch (const Rejection& rejection) {
            // Anything else comes of the arrays' absence.
            const Finding& finding = rejection.findings.front();
            if (finding.kind == FindingKind::launch || finding.title.ends_with("overflows")) throw;
        }
    }
    return breadth;
}

}  // namespace warplab
