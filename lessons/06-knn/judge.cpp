#include "judge.hpp"

#include <cmath>
#include <numeric>
#include <utility>

#include "calls.hpp"
#include "diagnosis.hpp"
#include "review.hpp"
#include "system/text.hpp"

namespace warplab::knn_lesson {
namespace {

constexpr int judged_pairs = 1 << 24;  // The oracle's budget for one call.

/// The first pixel whose list is not k different candidates, or the number of pixels.
int first_malformed(const Search& search) {
    const int pixels = pixels_of(search.p);
    const int reach = reach_of(search.p);
    int first = pixels;
#pragma omp parallel if (pixels > 10'000) reduction(min : first)
    {
        std::vector<int> last_seen_by(2 * static_cast<std::size_t>(reach), -1);
#pragma omp for
        for (int pixel = 0; pixel < pixels; ++pixel) {
            const Window window = window_of(search.p, pixel);
            for (const int other : search.list(pixel)) {
                if (!window.holds(other) || other == pixel ||
                    std::exchange(last_seen_by[other - pixel + reach], pixel) == pixel) {
                    first = std::min(first, pixel);
                }
            }
        }
    }
    return first;
}

/// All pixels if the budget allows. Otherwise both ends, random ones, and one that is known to be wrong.
std::vector<int> pixels_to_review(const Search& search, Random& random) {
    const int pixels = pixels_of(search.p);
    const int samples = judged_pairs / std::max(std::min(2 * reach_of(search.p), pixels), 256);
    std::vector<int> chosen;
    if (pixels <= samples) {
        chosen.resize(pixels);
        std::iota(chosen.begin(), chosen.end(), 0);
        return chosen;
    }
    for (int i = 0; i < samples / 32; ++i) chosen.insert(chosen.end(), {i, pixels - 1 - i});
    while (std::ssize(chosen) < samples) chosen.push_back(static_cast<int>(random.below(pixels)));
    if (const int malformed = first_malformed(search); malformed < pixels) chosen.push_back(malformed);
    std::sort(chosen.begin(), chosen.end());
    chosen.erase(std::unique(chosen.begin(), chosen.end()), chosen.end());
    return chosen;
}

std::string describe_pixel(const Search& search, int pixel) {
    return fmt::format("pixel {} (row {}, column {}, guide {:.7g})", pixel, pixel / search.p.cols,
                       pixel % search.p.cols, search.guide[pixel]);
}

std::string describe_intruder(const Search& search, const Review& fault) {
    if (!search.is_pixel(fault.intruder)) return fmt::format("{}, which is no pixel", fault.intruder);
    if (fault.intruder == fault.pixel) return "the pixel itself";
    const std::string name = describe_pixel(search, fault.intruder);
    if (!window_of(search.p, fault.pixel).holds(fault.intruder))
        return name + ", which is outside the window";
    if (is_repeated(search, fault)) return name + ", more than once";
    return fmt::format("{} in its place, at {:.7g}", name, search.distance(fault.pixel, fault.intruder));
}

/// Rounded down, so that only a perfect share reads 100%.
std::string share_left(std::size_t lost, std::size_t all) {
    const std::size_t thousandths = (all - lost) * 1000 / all;
    return fmt::format("{}.{}%", thousandths / 10, thousandths % 10);
}

std::string describe_faults(const Search& search, const std::vector<Review>& faults, std::size_t reviewed) {
    std::size_t wrong = 0;
    std::size_t changed = 0;
    for (const Review& fault : faults) {
        wrong += fault.wrong;
        changed += fault.label_changed ? 1 : 0;
    }
    const Review& first = faults.front();
    const Window window = window_of(search.p, first.pixel);
    const bool sampled = reviewed < static_cast<std::size_t>(pixels_of(search.p));
    return fmt::format(
        "input      {}, whose window is {} to {}\n"
        "expected   {} as a neighbour: its squared distance is {:.7g}, and the k-th is {:.7g}\n"
        "got        {}\n"
        "{}{} of the neighbours are right, and they leave {} of the labels unchanged.",
        describe_pixel(search, first.pixel), window.begin, window.end - 1,
        describe_pixel(search, first.missed), search.distance(first.pixel, first.missed), first.kth,
        describe_intruder(search, first),
        sampled ? fmt::format("At {} sampled pixels, ", with_commas(reviewed)) : "",
        share_left(wrong, reviewed * search.p.k), share_left(changed, reviewed));
}

}  // namespace

Judge search_judge(Formula formula) {
    return [formula](const Call& call, Random& random) -> std::optional<Mistake> {
        const Search search{problem_of(call), formula, call.input<float>("guide"),
                            call.input<float>("probabilities"), neighbours_of(call)};
        const std::vector<int> chosen = pixels_to_review(search, random);
        std::vector<Review> reviews(chosen.size());
#pragma omp parallel for if (chosen.size() * reach_of(search.p) > 500'000) schedule(dynamic, 16)
        for (std::size_t i = 0; i < chosen.size(); ++i) reviews[i] = review(search, chosen[i]);
        std::erase_if(reviews, [](const Review& each) { return each.wrong == 0; });
        if (reviews.empty()) return std::nullopt;
        Mistake mistake{.message = describe_faults(search, reviews, chosen.size()),
                        .advice = diagnose_search(search, reviews),
                        .output = "neighbours"};
        for (const Review& each : reviews) {
            const auto list = search.list(each.pixel);
            const auto place = std::min<std::ptrdiff_t>(std::ranges::find(list, each.intruder) - list.begin(),
                                                        search.p.k - 1);
            mistake.wrong.push_back(static_cast<std::size_t>(each.pixel) * search.p.k + place);
        }
        return mistake;
    };
}

std::optional<Mistake> judge_vote(const Call& call, Random&) {
    const KnnProblem p = problem_of(call);
    const int pixels = pixels_of(p);
    const std::span<const int> neighbours = neighbours_of(call);
    const std::span<const float> probabilities = call.input<float>("probabilities");
    const std::span<const int> labels = call.output<int>("labels");
    const auto ballot_of = [&](int pixel) {
        return Ballot(p, row_of(neighbours, pixel, p.k), probabilities);
    };
    int first = pixels;
    int wrong = 0;
#pragma omp parallel for if (pixels > 10'000) reduction(min : first) reduction(+ : wrong)
    for (int pixel = 0; pixel < pixels; ++pixel) {
        if (ballot_of(pixel).admits(p, labels[pixel])) continue;
        first = std::min(first, pixel);
        ++wrong;
    }
    if (wrong == 0) return std::nullopt;

    const Ballot ballot = ballot_of(first);
    std::vector<std::string> means;
    for (int c = 0; c < p.classes; ++c) means.push_back(fmt::format("{:.6g}", ballot.sums[c] / p.k));
    return Mistake{
        fmt::format("input      pixel {0}, whose neighbours have the mean probabilities ({1})\n"
                    "expected   labels[{0}] = {2}\n"
                    "got        labels[{0}] = {3}\n"
                    "The neighbours are right, and so are {4} of the labels.",
                    first, join(means, ", "), ballot.winner(), labels[first], share_left(wrong, pixels)),
        diagnose_vote(call, labels[first]),
        "mismatch",
        "labels",
        {static_cast<std::size_t>(first)}};
}

std::optional<Mistake> judge_filter(const Call& call, Random& random) {
    if (auto mistake = search_judge(Formula::direct)(call, random)) return mistake;
    return judge_vote(call, random);
}

}  // namespace warplab::knn_lesson
