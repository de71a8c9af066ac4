#include "cases.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "baseline.hpp"
#include "calls.hpp"
#include "judge.hpp"

namespace warplab::melting_lesson {
namespace {

// The larger sizes are no powers of two, for which radius / layers would be exact and hide a fault of 2.2.
// The last has more blocks of 256 than such a block has threads.
constexpr std::array<std::size_t, 12> small_sizes{1,   2,    5,    32,   33,     255,
                                                  257, 1024, 1027, 4099, 20'486, 70'001};

constexpr std::size_t few_blocks = 20'486;
constexpr double contract_layers = 1e9;

// More blocks of 1,024 than such a block has threads.
constexpr std::size_t many_blocks = 1'100'003;

// Above 2^24, where a float cannot count the layers. It rounds up as a float, so that
// float(layers) - float(i) gives a wrong number that the judge can recognise, and never a division by zero.
constexpr std::size_t beyond_float = 17'000'003;

// Their arrays take just under 300 MB.
constexpr std::size_t timed_layers = 35'000'003;
constexpr std::size_t timed_scan_layers = 24'000'001;

Particle random_particle(Random& random) {
    return {.radius = random.uniform(0.01, 0.1),
            .density = random.uniform(2000, 8000),
            .heat_capacity = random.uniform(400, 1000),
            .melting_point = random.uniform(1000, 1700),
            .heat_transfer = random.uniform(100, 1000),
            .ambient = std::round(random.uniform(1750, 2000))};
}

/// Replaces the values that a faulty sum is likeliest to lose: those at the ends, and on both sides of the
/// first and the last edge between tiles, for every size of tile.
void mark_edges(std::vector<float>& values, double low, double high, Random& random) {
    const std::size_t last = values.size() - 1;
    std::vector<std::size_t> edges{0, last};
    for (std::size_t tile = 32; tile <= last; tile *= 2) {
        const std::size_t last_edge = last / tile * tile;
        edges.insert(edges.end(), {tile - 1, tile, last_edge - 1, last_edge});
    }
    for (const std::size_t i : edges) values[i] = static_cast<float>(random.uniform(low, high));
}

/// The layers at the edges are nearly as hot as their surroundings, so they take hundreds of times as long.
std::vector<float> random_temperatures(const Particle& p, std::size_t layers, Random& random) {
    std::vector<float> temperature = random.floats(layers, 300, 1600);
    mark_edges(temperature, p.ambient - 2, p.ambient - 1, random);
    return temperature;
}

/// Equal terms round the same way again and again, which is the worst case for a float32 sum.
Call evenly_cold_ore(Random& /*random*/) {
    Call call = melt_call(iron_ore, std::vector<float>(beyond_float, 300));
    call.description += ", all at 300 K";
    return call;
}

template <class MakeCase>
std::vector<Case> small_cases(MakeCase make_case) {
    std::vector<Case> cases(small_sizes.size());
    std::transform(small_sizes.begin(), small_sizes.end(), cases.begin(), make_case);
    return cases;
}

}  // namespace

Case layer_times_case(std::size_t layers) {
    return [layers](Random& random) {
        const Particle p = random_particle(random);
        return layer_times_call(p, random_temperatures(p, layers, random));
    };
}

Case melt_case(std::size_t layers, Place place) {
    return [layers, place](Random& random) {
        const Particle p = random_particle(random);
        return melt_call(p, random_temperatures(p, layers, random), place);
    };
}

Case melt_front_case(std::size_t layers) {
    return [layers](Random& random) {
        // Long sums of one distribution all come out alike. A new scale keeps an old answer from passing.
        const auto typical = static_cast<float>(random.uniform(0.001, 0.1));
        std::vector<float> seconds = random.floats(layers, 0.5F * typical, 1.5F * typical);
        mark_edges(seconds, 500.0 * typical, 1000.0 * typical, random);
        return melt_front_call(std::move(seconds));
    };
}

Problem layers_problem() {
    return {.small_cases = small_cases(layer_times_case),
            .timed = {layer_times_case(most_direct_layers)},
            .judge = judge_direct_times,
            .baseline = cpu_layer_times,
            .counted = {layer_times_case(few_blocks), few_blocks, "layer"},
            .wide_cases = {layer_times_case(most_direct_layers)}};
}

Problem precision_problem() {
    return {.small_cases = small_cases(layer_times_case),
            .large_cases = {layer_times_case(beyond_float)},
            .timed = {layer_times_case(timed_layers)},
            .judge = judge_stable_times,
            .baseline = cpu_layer_times,
            .counted = {layer_times_case(few_blocks), few_blocks, "layer"},
            .wide_cases = {layer_times_case(many_blocks)},
            .limits = {{{"layers", contract_layers}}}};
}

Problem reduction_problem() {
    return {.small_cases = small_cases([](std::size_t layers) { return melt_case(layers); }),
            .large_cases = {evenly_cold_ore},
            .timed = {melt_case(timed_layers)},
            .judge = judge_melt,
            .baseline = cpu_melt,
            .counted = {melt_case(many_blocks), many_blocks, "layer"},
            .wide_cases = {melt_case(many_blocks)},
            .limits = {{{"layers", contract_layers}}}};
}

Problem scan_problem() {
    return {.small_cases = small_cases(melt_front_case),
            .large_cases = {melt_front_case(beyond_float)},
            .timed = {melt_front_case(timed_scan_layers)},
            .judge = judge_melt_front,
            .baseline = cpu_melt_front,
            .counted = {melt_front_case(many_blocks), many_blocks, "layer"},
            .wide_cases = {melt_front_case(many_blocks)},
            .limits = {{{"layers", contract_layers}}}};
}

}  // namespace warplab::melting_lesson
