#include "judge.hpp"

#include <fmt/format.h>

#include "calls.hpp"
#include "diagnosis.hpp"
#include "oracle.hpp"
#include "system/text.hpp"

namespace warplab::melting_lesson {
namespace {

// Every small case is checked in full. Samples include both ends, and the faults of 2.2 show at the ends.
constexpr std::size_t samples = 100'000;

Expected within(double value, double relative_tolerance) {
    return {value, value * relative_tolerance};
}

std::optional<Mistake> judge_times(const Call& call, double tolerance, Random& random) {
    const Particle p = particle_of(call);
    const auto temperature = call.input<float>("temperature");
    const std::size_t layers = temperature.size();
    const auto expected = [&](std::size_t i) {
        return within(layer_time(p, layers, static_cast<double>(layers - i), temperature[i]), tolerance);
    };
    const auto inputs = [&](std::size_t i) {
        return fmt::format("temperature[{}] = {:.9g}, ambient = {}, layers - i = {}", i, temperature[i],
                           p.ambient, with_commas(layers - i));
    };
    const auto diagnose = [&](const Miss& miss) {
        return diagnose_time(p, temperature, call.output<float>("seconds"), miss);
    };
    return compare(call, {"seconds", expected, inputs, diagnose, samples}, random);
}

}  // namespace

std::optional<Mistake> judge_direct_times(const Call& call, Random& random) {
    return judge_times(call, direct_tolerance(call.scalar<std::size_t>("layers")), random);
}

std::optional<Mistake> judge_stable_times(const Call& call, Random& random) {
    return judge_times(call, stable_tolerance, random);
}

std::optional<Mistake> judge_melt(const Call& call, Random& random) {
    if (auto mistake = judge_stable_times(call, random)) return mistake;
    const auto temperature = call.input<float>("temperature");
    const Expected total =
        within(total_time(particle_of(call), temperature), sum_tolerance(temperature.size()));
    const auto expected = [&](std::size_t /*index*/) { return total; };
    const auto diagnose = [&](const Miss& miss) {
        return diagnose_total(call.output<float>("seconds"), miss);
    };
    return compare(call, {.output = "total", .expected = expected, .diagnose = diagnose}, random);
}

std::optional<Mistake> judge_melt_front(const Call& call, Random& random) {
    const auto seconds = call.input<float>("seconds");
    const PrefixSums sums(seconds);
    const auto expected = [&](std::size_t i) { return within(sums.of_first(i + 1), sum_tolerance(i + 1)); };
    const auto inputs = [&](std::size_t i) {
        return fmt::format("seconds[{}] = {:.9g}, and those before it add up to {:.9g}", i, seconds[i],
                           sums.of_first(i));
    };
    const auto diagnose = [&](const Miss& miss) {
        return diagnose_elapsed(sums, call.output<double>("elapsed"), miss);
    };
    return compare(call, {"elapsed", expected, inputs, diagnose, samples}, random);
}

}  // namespace warplab::melting_lesson
