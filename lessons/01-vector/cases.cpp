#include "cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "oracle.hpp"
#include "system/text.hpp"

namespace warplab::vector_lesson {
namespace {

/// With the default magnitude, the products cover a little more than one period of the sine.
Case random_case(std::size_t n, int terms, Place place, float magnitude = 2) {
    return [=](Random& random) {
        auto a = random.floats(n, -magnitude, magnitude);
        auto b = random.floats(n, -magnitude, magnitude);
        return make_call(std::move(a), std::move(b), terms, place);
    };
}

/// Every pair of zero, a tiny number, one and the ends of the range.
Case extremes_case(int terms, Place place) {
    return [=](Random&) {
        const std::vector<float> extremes = {0, 1e-30F, -1, 1, -max_magnitude, max_magnitude};
        std::vector<float> a;
        std::vector<float> b;
        for (const float value : extremes) {
            a.insert(a.end(), extremes.size(), value);
            b.insert(b.end(), extremes.begin(), extremes.end());
        }
        return make_call(std::move(a), std::move(b), terms, place);
    };
}

}  // namespace

Call make_call(std::vector<float> a, std::vector<float> b, int terms, Place place) {
    const std::size_t n = a.size();
    Call call;
    call.description = fmt::format("{} and {}", counted(n, "element"), counted(terms, "term"));
    call.add_scalar("n", n);
    call.add_scalar("terms", terms);
    call.add_input("a", std::move(a), place);
    call.add_input("b", std::move(b), place);
    call.add_output<float>("c", n, place);
    return call;
}

std::vector<Case> small_cases(Place place) {
    return {
        random_case(1, 3, place),  // Three terms, because with fewer the usual mistakes give equal answers.
        random_case(2, 1, place),
        random_case(7, 2, place),
        random_case(31, 100, place),
        extremes_case(5, place),
        random_case(130, 44, place),  // 44 is almost seven whole turns, so the terms all but cancel.
        random_case(256, 10, place),
        random_case(257, max_terms, place),
        random_case(1000, 4, place, max_magnitude),
        random_case(1024, 17, place),
        random_case(1025, 100, place),
        random_case(5003, 47, place),
    };
}

std::vector<Case> wide_cases(Place place) {
    // More than 2,048 blocks of 1,024. With streams, buffers are reused only after several chunks.
    return {random_case(place == Place::pinned ? 5'000'011 : 2'100'003, 1, place)};
}

std::vector<Case> large_cases(Place place) {
    return {
        random_case(100'003, max_terms, place), random_case(1 << 20, 100, place),
        random_case(5'000'011, 9, place),  // Several chunks of any likely size, and a partial one.
    };
}

Workload workload(std::size_t n, int terms, Place place) {
    const std::size_t slice = std::min<std::size_t>(n, 1 << 18);
    return {random_case(n, terms, place), random_case(slice, terms, place),
            static_cast<double>(n) / static_cast<double>(slice)};
}

CountedCase counted_case(std::size_t n, int terms, Place place) {
    return {random_case(n, terms, place), static_cast<double>(n), "element"};
}

}  // namespace warplab::vector_lesson
