#include "diagnosis.hpp"

#include <fmt/format.h>

#include <cmath>

#include "calls.hpp"

namespace warplab::knn_lesson {
namespace {

constexpr int witnesses = 32;  // The pixels that must bear out a diagnosis.

/// "higher" or "lower" if no neighbour's guide lies on the other side of its pixel's, and else nothing.
std::string only_side(const Search& search) {
    int higher = 0;
    int lower = 0;
    for (int pixel = 0; pixel < pixels_of(search.p); ++pixel) {
        for (const int other : search.list(pixel)) {
            if (!search.is_pixel(other)) continue;
            higher += static_cast<int>(search.guide[other] > search.guide[pixel]);
            lower += static_cast<int>(search.guide[other] < search.guide[pixel]);
        }
    }
    if (std::min(higher, lower) > 0 || higher + lower < witnesses) return "";
    return higher > 0 ? "higher" : "lower";
}

/// Whether the lists are right for this other search: the first wrong ones, and some from all over the image.
bool fits(const Search& other, const std::vector<Review>& faults) {
    for (int witness = 0; witness < witnesses; ++witness) {
        const auto spread = static_cast<int>(std::int64_t{witness} * pixels_of(other.p) / witnesses);
        if (review(other, spread).wrong > 0) return false;
        if (witness < std::ssize(faults) && review(other, faults[witness].pixel).wrong > 0) return false;
    }
    return true;
}

std::string diagnose_entry(const Search& search, const Review& fault) {
    if (fault.intruder == fault.pixel) return "A pixel is not its own neighbour. Skip it.";
    if (!search.is_pixel(fault.intruder)) {
        return "Was this place in the list ever filled? An empty one must lose to every distance, and they "
               "reach 4e12 and more. A distance that is NaN beats nothing.";
    }
    if (!window_of(search.p, fault.pixel).holds(fault.intruder)) {
        return "With w = window_rows * cols / 2, the candidates are the indices i - w to i + w - 1. That is "
               "no set of whole rows, and the indices count from the start of the image.";
    }
    if (is_repeated(search, fault)) {
        return "A candidate may enter a list once, and its index must move with its distance.";
    }
    return "";
}

int ring_of(const KnnProblem& p, int pixel, int other) {
    return std::max(std::abs(other / p.cols - pixel / p.cols), std::abs(other % p.cols - pixel % p.cols));
}

/// Whether the list is right among the rings that it reaches, so that all that it misses lies farther out.
bool stops_short(const Search& search, const Review& fault) {
    const std::span<const int> list = search.list(fault.pixel);
    int reach = 0;
    double worst = 0;
    for (const int other : list) {
        if (!search.is_pixel(other)) return false;
        reach = std::max(reach, ring_of(search.p, fault.pixel, other));
        worst = std::max(worst, search.distance(fault.pixel, other));
    }
    const double margin = slack(search.p, Formula::direct, worst, 0);
    const Window window = window_of(search.p, fault.pixel);
    for (int other = window.begin; other < window.end; ++other) {
        if (other != fault.pixel && ring_of(search.p, fault.pixel, other) < reach &&
            search.distance(fault.pixel, other) < worst - margin &&
            std::count(list.begin(), list.end(), other) == 0)
            return false;
    }
    return ring_of(search.p, fault.pixel, fault.missed) >= reach;
}

std::string diagnose_choice(const Search& search, const std::vector<Review>& faults) {
    const KnnProblem& p = search.p;
    const auto fits_after = [&](const auto& change) {
        Search other = search;
        change(other);
        return fits(other, faults);
    };
    const auto all_faults = [&](const auto& test) { return std::all_of(faults.begin(), faults.end(), test); };
    if (fits_after([](Search& other) { other.p.lambda = 1; }))
        return "That is the answer for lambda = 1. Other values occur too.";
    if (fits_after([&](Search& other) { other.p.lambda = std::sqrt(p.lambda); }))
        return "Lambda scales the rows and columns before they are squared, so it is squared too.";
    if (fits_after([&](Search& other) { other.row_length = p.rows; }))
        return "That is the answer with rows for cols. Pixel i lies in row i / cols and column i % cols.";
    if (all_faults([&](const Review& fault) {
            const Window window = window_of(p, fault.pixel);
            return fault.wrong <= 2 && (fault.missed == window.begin || fault.missed == window.end - 1);
        })) {
        return "What you miss lies at the very ends of the window. It runs from i - w to i + w - 1, and both "
               "count.";
    }
    const bool far_from_origin = std::pow(search.guide[faults.front().pixel], 2) > 1e6 * faults.front().kth;
    if (far_from_origin && fits_after([](Search& other) { other.formula = Formula::expanded; }))
        return "If you compute |a|^2 - 2 a.b + |b|^2, it cancels here. Subtract the guides, then square.";
    if (search.formula == Formula::direct &&
        all_faults([&](const Review& fault) { return stops_short(search, fault); })) {
        return "Each wrong list is right as far out as it reaches. Does the search stop too soon? Ring r is "
               "ruled out only when (lambda * r)^2 reaches the k-th squared distance, and no fixed r is "
               "always enough.";
    }
    return "";
}

/// Whether every label is one that most neighbours would pick alone.
bool is_show_of_hands(const Call& call) {
    const KnnProblem p = problem_of(call);
    const std::span<const float> probabilities = call.input<float>("probabilities");
    const std::span<const int> neighbours = neighbours_of(call);
    const std::span<const int> labels = call.output<int>("labels");
    for (int pixel = 0; pixel < pixels_of(p); ++pixel) {
        std::array<int, knn_max_classes> hands{};
        for (const int& voter : row_of(neighbours, pixel, p.k))
            ++hands[Ballot(p, {&voter, 1}, probabilities).winner()];
        const int label = labels[pixel];
        if (label < 0 || label >= p.classes || hands[label] < *std::max_element(hands.begin(), hands.end()))
            return false;
    }
    return true;
}

}  // namespace

std::string diagnose_search(const Search& search, const std::vector<Review>& faults) {
    if (const std::string side = only_side(search); !side.empty()) {
        return fmt::format(
            "You keep only neighbours whose guide is {} than their pixel's, or the same. What does your "
            "formula give when a difference is negative? Print it from one thread.",
            side);
    }
    const std::string advice = diagnose_entry(search, faults.front());
    return advice.empty() ? diagnose_choice(search, faults) : advice;
}

std::string diagnose_vote(const Call& call, int label) {
    const int classes = problem_of(call).classes;
    if (label < 0 || label >= classes) {
        return fmt::format("The classes are 0 to {}. One of them wins even if all of the sums are 0.",
                           classes - 1);
    }
    if (is_show_of_hands(call)) {
        return "That is the class that most neighbours would pick alone. Add up their probabilities instead.";
    }
    return "";
}

}  // namespace warplab::knn_lesson
