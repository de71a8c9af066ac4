#include "diagnosis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "system/text.hpp"

namespace warplab::melting_lesson {
namespace {

/// Whether the wrong answer would have passed, had `value` been asked for.
bool looks_like(const Miss& miss, double value) {
    return std::abs(miss.got - value) <= miss.expected.tolerance;
}

/// Whether the test holds for some elements that are spread evenly from `first` to the last.
template <class Test>
bool holds_from(std::size_t first, std::size_t size, const Test& test) {
    constexpr std::size_t steps = 16;
    for (std::size_t step = 0; step <= steps; ++step) {
        if (!test(first + (size - 1 - first) * step / steps)) return false;
    }
    return true;
}

/// A call's times, beside what the formula gives.
struct Times {
    const Particle& p;
    std::span<const float> temperature;
    std::span<const float> seconds;

    [[nodiscard]] std::size_t layers() const { return seconds.size(); }
    [[nodiscard]] double k(std::size_t i) const { return static_cast<double>(layers() - i); }
    [[nodiscard]] double time(std::size_t i, double as_k) const {
        return layer_time(p, layers(), as_k, temperature[i]);
    }
    [[nodiscard]] double error(std::size_t i) const { return std::abs(seconds[i] / time(i, k(i)) - 1); }

    /// Whether `value` gives the first wrong time, and the others as nearly as the formula as written can.
    template <class Value>
    [[nodiscard]] bool are(const Miss& miss, const Value& value) const {
        return looks_like(miss, value(miss.index)) && holds_from(0, layers(), [&](std::size_t i) {
                   const double wanted = value(i);  // A radius of 0 has no time to compare.
                   return !std::isfinite(wanted) ||
                          std::abs(seconds[i] - wanted) <= direct_tolerance(layers()) * wanted;
               });
    }
};

/// Tells the two cancellations apart by where they show. The error of R^3 - r^3 is about k u, so its first
/// miss is near the surface. That of radius - i h is about layers u / k^2, so it shows only near the centre.
std::string diagnose_cancellation(const Times& times, const Miss& miss) {
    constexpr std::size_t surface = 128;
    const double bound = direct_tolerance(times.layers());
    const auto errors_within = [&](const auto& limit) {
        return holds_from(miss.index, times.layers(),
                          [&](std::size_t i) { return times.error(i) <= limit(times.k(i)); });
    };
    if (4 * std::pow(times.k(miss.index), 2) > static_cast<double>(times.layers())) {
        if (miss.index >= surface || !errors_within([&](double) { return bound; })) return "";
        return "Rounding has spoilt the outer layers. There R^3 and (R - h)^3 are nearly equal, and their "
               "difference keeps few of a float's digits. Expand the difference on paper, or compute both "
               "radii and both cubes in double.";
    }
    if (!errors_within([&](double k) { return stable_tolerance + bound / (k * k); })) return "";
    return "Rounding has spoilt only the layers near the centre. There radius - i * h subtracts two nearly "
           "equal floats. Subtract the integers first, (layers - i) * h, or compute h and R in double.";
}

/// If the total is the sum of one aligned stretch of the layers.
std::string diagnose_lone_tile(const PrefixSums& sums, std::size_t layers, double total) {
    constexpr std::size_t largest_tile = 4096;
    for (std::size_t tile = largest_tile; tile > 0; tile /= 2) {
        const std::size_t starts =
            tile >= 32 ? layers : 1;  // Among many short ones, some would match by chance.
        for (std::size_t first = 0; first < starts; first += tile) {
            const std::size_t end = std::min(first + tile, layers);
            const double part = sums.of_first(end) - sums.of_first(first);
            if (std::abs(total - part) > part * stable_tolerance) continue;
            return fmt::format(
                "That is the sum of layers {} to {} alone. If they are one block's, the blocks overwrite "
                "each other: use atomicAdd. If a block has more, its sum leaves out threads.",
                with_commas(first), with_commas(end - 1));
        }
    }
    return "";
}

}  // namespace

std::string diagnose_time(const Particle& p, std::span<const float> temperature,
                          std::span<const float> seconds, const Miss& miss) {
    const Times times{p, temperature, seconds};
    const auto layers = static_cast<double>(times.layers());
    const auto are_for = [&](const auto& other_k) {
        return times.are(miss, [&](std::size_t i) { return times.time(i, other_k(times.k(i))); });
    };

    if (times.are(miss, [&](std::size_t i) { return 0.75 * times.time(i, times.k(i)); })) {
        return "That is 3/4 of the right time. In C++, 4 / 3 divides integers and gives 1: write 4.0f / "
               "3.0f.";
    }
    if (miss.got == 0 && times.layers() == 1) {
        return "The time is 0, which is what a division of integers, such as 1 / 3, makes of a single layer.";
    }
    if (layers > 0x1p24 &&
        are_for([&](double k) { return static_cast<float>(layers) - static_cast<float>(layers - k); })) {
        return "A float cannot count beyond 2^24 = 16,777,216 in steps of one. Compute layers - i in "
               "integers, and convert the difference.";
    }
    if (are_for([&](double k) { return layers - k + 1; })) {
        return "That would be right if layer 0 were at the centre. It is the outermost: R = (layers - i) * "
               "h.";
    }
    // Far from the centre, a layer's time hardly depends on its radius, so the innermost must agree closely.
    for (const double shift : {1.0, -1.0}) {
        const std::size_t inner = times.layers() - std::min<std::size_t>(shift > 0 ? 1 : 2, times.layers());
        if (are_for([&](double k) { return k + shift; }) &&
            std::abs(seconds[inner] / times.time(inner, times.k(inner) + shift) - 1) < 0.05)
            return "The radius is off by one layer. Layer i reaches from R = (layers - i) * h inwards to R - "
                   "h.";
    }
    return diagnose_cancellation(times, miss);
}

std::string diagnose_total(std::span<const float> seconds, const Miss& miss) {
    const std::size_t layers = seconds.size();
    const PrefixSums sums(seconds);
    if (miss.got == 0) {
        return "The layers' times are right, but none reached the total. Does a block that is only partly "
               "filled add its sum, and is the total set to zero before the kernel runs, not after?";
    }
    const double factor = miss.got / miss.expected.value;
    if (layers > 1'000'000 && std::abs(factor - 1) < 0.05 && miss.got == static_cast<float>(miss.got)) {
        return "The total is close, and has only a float's digits. A float that has grown large rounds off "
               "much of each small term: keep float sums within a thread or a block, and add those in "
               "double.";
    }
    for (std::size_t tile = 4; tile < layers; tile *= 2) {
        const std::size_t whole = (layers - 1) / tile * tile;
        if (!looks_like(miss, sums.of_first(whole))) continue;
        return fmt::format(
            "That is the sum without the last {}. Does the last, partly filled block add its sum, and does "
            "every block use atomicAdd?",
            counted(layers - whole, "layer"));
    }
    if (factor > 1.5 && factor < 1025 && std::abs(factor / std::round(factor) - 1) <= sum_tolerance(layers)) {
        return fmt::format(
            "That is {:.0f} times the total. Only one thread of each block may add the block's sum, "
            "and threads beyond the last layer must contribute 0.",
            factor);
    }
    return diagnose_lone_tile(sums, layers, miss.got);
}

std::string diagnose_elapsed(const PrefixSums& sums, std::span<const double> elapsed, const Miss& miss) {
    const std::size_t i = miss.index;
    const auto starts_at = [&](std::size_t first) {
        return looks_like(miss, miss.expected.value - sums.of_first(first));
    };

    if (i == 1 && starts_at(1)) return "That is seconds[1] alone: nothing from the layer before was added.";
    if (i > 1 && starts_at(i)) {
        return fmt::format(
            "The sum starts afresh at layer {}. Each warp and each block must add the sum of everything "
            "before it.",
            with_commas(i));
    }
    if (holds_from(0, elapsed.size(),
                   [&](std::size_t j) {
                       return std::abs(elapsed[j] - sums.of_first(j)) <= sums.of_first(j) * sum_tolerance(j);
                   }) &&
        looks_like(miss, sums.of_first(i))) {
        return "That is the exclusive prefix sum. elapsed[i] includes seconds[i] itself.";
    }
    if (i > 1 && starts_at(i / 2)) {
        return "Only the tile just before this one was added. Scan the tiles' sums, so that an offset covers "
               "all earlier tiles.";
    }
    if (i > 0 && looks_like(miss, miss.expected.value + sums.of_first(i)))
        return "Everything before this layer was added twice.";
    for (std::size_t tile = 32; tile <= 8192; tile *= 2) {
        const double own = sums.of_first(std::min(i + tile, elapsed.size())) - sums.of_first(i);
        if (i % tile == 0 &&
            std::abs(miss.got - miss.expected.value - own) <= miss.got * sum_tolerance(i + tile))
            return "The offset includes this tile's own sum. It is the sum of the tiles before it.";
    }
    // A block's worth of tiles is a power of two, and the fault shows there or a tile later.
    if (i >= 4096 && i % 32 == 0 && std::popcount(i) <= 2 && miss.got < miss.expected.value) {
        return "All is right for many tiles, and then part of the sum is missing. Does the scan of the "
               "tiles' "
               "sums cope with more tiles than a block has threads?";
    }
    return "";
}

}  // namespace warplab::melting_lesson
