#include "check/sharing.hpp"

#include <fmt/format.h>

#include "system/text.hpp"

namespace warplab {
namespace {

constexpr const char* sharing_advice =
    "A card is fast only because it runs thousands of threads at once. Let the number of blocks grow with "
    "the input, and give each thread its own small part, chosen by blockIdx and threadIdx.";

}  // namespace

void check_longest_thread(const Trial& trial, const Counted& counted, Result& result) {
    const std::optional<Sharing>& sharing = trial.exercise.sharing;
    const double all = counted.profile.totals.at(Counter::active_instructions);
    const double longest = counted.profile.totals.at(Counter::longest_thread);
    if (!sharing) return;
    const bool hopeless = sharing->times_out && 2 * longest > all;
    if (!hopeless && longest * sharing->threads * result.efficiency <= all) return;
    Finding finding{
        .kind = FindingKind::speed,
        .title = "Right, but a few threads do all the work",
        .input = counted.input,
        .detail = fmt::format("One thread runs {:.3g}% of all instructions, and at most {:.3g}% pass.",
                              100 * longest / all, 100 / sharing->threads),
        .advice = sharing_advice};
    if (hopeless) {
        finding.kind = FindingKind::timeout;
        finding.title = "One thread does the work, and a card would not finish the full size in time";
    }
    result.efficiency = std::min(result.efficiency, all / longest / sharing->threads);
    throw Rejection(finding);
}

void check_breadth(const Trial& trial, const Breadth& breadth, Result& result) {
    const std::optional<Sharing>& sharing = trial.exercise.sharing;
    if (!sharing || breadth.blocks == 0) return;
    // A grid that is sized by the card's multiprocessors must pass.
    const double reached = std::min(static_cast<double>(breadth.blocks) / usual_card.multiprocessors,
                                    static_cast<double>(breadth.threads) / sharing->threads);
    if (reached >= 1) return;
    result.efficiency = std::min(result.efficiency, reached);
    throw Rejection(
        {.kind = FindingKind::speed,
         .title = "Right, but most of the card stays idle",
         .detail = fmt::format("Even for the largest input, no launch has more than {} or {}. A block "
                               "runs on just one of the card's multiprocessors.",
                               counted(breadth.blocks, "block"), counted(breadth.threads, "thread")),
         .advice = sharing_advice});
}

}  // namespace warplab
