#include "review.hpp"

#include <cmath>
#include <numeric>
#include <vector>

namespace warplab::knn_lesson {

Review review(const Search& search, int pixel) {
    const KnnProblem& p = search.p;
    const Window window = window_of(p, pixel);
    const Feature own = search.feature(pixel);
    std::vector<double> distances(window.size());
    double longest = 0;
    for (int other = window.begin; other < window.end; ++other) {
        const Feature feature = search.feature(other);
        distances[other - window.begin] = other == pixel ? INFINITY : squared_distance(own, feature);
        longest = std::max(longest, squared_distance(feature, {}));
    }
    const auto distance_to = [&](int other) { return distances[other - window.begin]; };
    const auto is_nearer = [&](int a, int b) { return distance_to(a) < distance_to(b); };
    std::vector<int> nearest(distances.size());
    std::iota(nearest.begin(), nearest.end(), window.begin);
    std::nth_element(nearest.begin(), nearest.begin() + p.k - 1, nearest.end(), is_nearer);
    nearest.resize(p.k);

    Review result{.pixel = pixel, .kth = distance_to(nearest.back())};
    const double margin = slack(p, search.formula, result.kth, longest);
    const auto is_required = [&](int other) { return distance_to(other) < result.kth - margin; };
    // Tied candidates may fill only the places that the nearer ones leave.
    auto places_for_ties = p.k - std::count_if(nearest.begin(), nearest.end(), is_required);
    std::vector<int> right;
    const auto is_taken = [&](int other) {
        return std::find(right.begin(), right.end(), other) != right.end();
    };
    for (const int other : search.list(pixel)) {
        const bool near = window.holds(other) && distance_to(other) <= result.kth + margin;
        if (near && !is_taken(other) && (is_required(other) || places_for_ties-- > 0)) {
            right.push_back(other);
        } else if (result.wrong++ == 0 || !window.holds(other) || other == pixel) {
            result.intruder = other;
        }
    }
    if (result.wrong == 0) return result;

    // The label is compared with that of the mended list, so that a choice among ties is not held against it.
    std::erase_if(nearest, is_taken);
    std::sort(nearest.begin(), nearest.end(), is_nearer);
    result.missed = nearest.front();
    right.insert(right.end(), nearest.begin(), nearest.begin() + result.wrong);
    const int label = Ballot(p, search.list(pixel), search.probabilities).winner();
    result.label_changed = !Ballot(p, right, search.probabilities).admits(p, label);
    return result;
}

bool is_repeated(const Search& search, const Review& fault) {
    const std::span<const int> list = search.list(fault.pixel);
    return std::count(list.begin(), list.end(), fault.intruder) > 1;
}

}  // namespace warplab::knn_lesson
