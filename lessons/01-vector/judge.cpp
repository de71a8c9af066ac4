#include "judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "oracle.hpp"

namespace warplab::vector_lesson {
namespace {

/// A usual mistake: what it computes from a[i] and b[i], and what to tell its author.
struct Slip {
    std::function<double(double, double)> value;
    const char* advice;
};

std::vector<Slip> usual_slips(int terms) {
    const auto of_product = [](Wave wave) { return [wave](double a, double b) { return wave(a * b); }; };
    const Wave right = sum_of_sines(1, terms);
    const Wave truncated{std::sin(std::floor(terms / 2.0)) / std::sin(0.5), std::floor(right.phase)};
    return {
        {[](double, double) { return 0.0; },
         "The answer is 0. Does the loop run, and is its sum what you store and copy back?"},
        {of_product(sum_of_sines(0, terms - 1)),
         "That is the sum for j = 0 to terms - 1. Here j runs from 1 to terms."},
        {of_product(sum_of_sines(0, terms)), "That sum has an extra term, for j = 0. Start at j = 1."},
        {of_product(sum_of_sines(1, terms - 1)),
         "The last term is missing. The loop must include j = terms, so compare with <=."},
        {of_product(sum_of_sines(terms, terms)), "That is the last term alone. Add each term with +=."},
        {of_product(sum_of_sines(1, 100)), "That is the sum of 100 terms. Use the argument `terms`."},
        {[right](double a, double b) { return right(a + b); },
         "That is the answer for a[i] + b[i]. The angle is j plus their product."},
        {[right](double a, double) { return right(a * a); },
         "That is the answer for a[i] * a[i]. Is b read, and copied to an array of its own?"},
        {[right](double, double b) { return right(b * b); },
         "That is the answer for b[i] * b[i]. Is a read, and copied to an array of its own?"},
        {[right](double a, double b) { return right.amplitude * std::cos(a * b - right.phase); },
         "The two coefficients are swapped: the sum of sin(j) goes with cos(x), and that of cos(j) with "
         "sin(x)."},
        {of_product(truncated), "That is the closed form with integer division. Divide by 2.0, not by 2."},
    };
}

std::string diagnose(const Call& call, const Miss& miss) {
    const auto a = call.input<float>("a");
    const auto b = call.input<float>("b");
    const auto c = call.output<float>("c");
    const int terms = call.scalar<int>("terms");
    // One element can match by chance, so the next few must match too.
    constexpr std::size_t witnesses = 8;
    const auto fits = [&](std::size_t first, const std::function<double(std::size_t)>& value) {
        for (std::size_t i = first; i < std::min(c.size(), first + witnesses); ++i) {
            if (std::abs(c[i] - value(i)) > tolerance(a[i] * b[i], terms)) return false;
        }
        return true;
    };
    for (const Slip& slip : usual_slips(terms)) {
        const auto value = [&](std::size_t i) { return slip.value(a[i], b[i]); };
        if (fits(miss.index, value) && fits(0, value)) return slip.advice;
    }

    const Wave right = sum_of_sines(1, terms);
    const auto lacks_offset = [&](std::size_t a_lacks, std::size_t b_lacks) {
        return fits(miss.index,
                    [&](std::size_t i) { return right(double{a[i - a_lacks]} * b[i - b_lacks]); });
    };
    const std::size_t offset = miss.index;
    if (offset == 0 || !(lacks_offset(offset, offset) || lacks_offset(offset, 0) || lacks_offset(0, offset)))
        return "";
    return "From here on, an input is read from its start again. a, b and c all need the block's or the "
           "chunk's offset.";
}

/// The oracle takes one sine for an element, so only the very longest outputs are sampled.
std::size_t samples_for(std::size_t n) {
    return n <= (1 << 23) ? n : 1 << 17;
}

}  // namespace

std::optional<Mistake> judge(const Call& call, Random& random) {
    const auto a = call.input<float>("a");
    const auto b = call.input<float>("b");
    const int terms = call.scalar<int>("terms");
    const Wave sum = sum_of_sines(1, terms);
    const auto expected = [&](std::size_t i) {
        const double x = static_cast<double>(a[i]) * b[i];
        return Expected{sum(x), tolerance(x, terms)};
    };
    const Comparison comparison{
        .output = "c",
        .expected = expected,
        .inputs = [&](std::size_t i) { return fmt::format("a[{0}] = {1}, b[{0}] = {2}", i, a[i], b[i]); },
        .diagnose = [&](const Miss& miss) { return diagnose(call, miss); },
        .samples = samples_for(a.size()),
    };
    return compare(call, comparison, random);
}

}  // namespace warplab::vector_lesson
