// The oracle against known answers, and the judge against right and wrong imitations of GPU code.
#include "../judge.hpp"

#include "../calls.hpp"
#include "../cases.hpp"
#include "../survey.hpp"
#include "catch.hpp"
#include "lesson/registry.hpp"
#include "system/files.hpp"

namespace warplab::shepard_lesson {
namespace {

/// Answers one query, as a thread would.
using Style = std::function<float(const Inputs<float>&, std::size_t)>;

float squared_distance(const Inputs<float>& in, std::size_t query, std::size_t node) {
    float sum = 0;
    for (std::size_t d = 0; d < in.dims; ++d) {
        const float difference = in.queries[query * in.dims + d] - in.nodes[node * in.dims + d];
        sum += difference * difference;
    }
    return sum;
}

/// __powf, with its logarithm two units in the last place off, in a direction that depends on the input.
float rough_power(float base, double exponent) {
    const float logarithm = std::log2(base);
    const float towards = std::fmod(logarithm * 64, 2.0F) < -1 ? 1e9F : -1e9F;
    const float rough = base == 0 ? logarithm : std::nextafter(std::nextafter(logarithm, towards), towards);
    return std::exp2(static_cast<float>(exponent) * rough);
}

/// 3.1's method: one running sum of unscaled weights.
template <class Distance>
float plain_sum(const Inputs<float>& in, std::size_t query, const Distance& distance,
                bool fast_math = false) {
    float sums[2][2] = {};  // Weights and values, of ordinary nodes and of hits.
    for (std::size_t node = 0; node < in.node_count(); ++node) {
        const float squared = distance(in, query, node);
        const auto exponent = static_cast<float>(-in.power / 2);
        const bool hit = squared == 0;
        const float weight = hit         ? 1
                             : fast_math ? rough_power(squared, exponent)
                                         : std::pow(squared, exponent);
        sums[hit][0] += weight;
        sums[hit][1] += weight * in.values[node];
    }
    const bool hit = sums[1][0] > 0;
    return sums[hit][1] / sums[hit][0];
}

float plain(const Inputs<float>& in, std::size_t query) {
    return plain_sum(in, query, squared_distance);
}

float fast_math(const Inputs<float>& in, std::size_t query) {
    return plain_sum(in, query, squared_distance, true);
}

/// Two passes, the second backwards, with weights relative to the nearest node.
float rescaled(const Inputs<float>& in, std::size_t query) {
    float nearest = INFINITY;
    for (std::size_t node = 0; node < in.node_count(); ++node) {
        nearest = std::min(nearest, squared_distance(in, query, node));
    }
    float weight_sum = 0;
    float value_sum = 0;
    for (std::size_t node = in.node_count(); node-- > 0;) {
        const float squared = squared_distance(in, query, node);
        const float weight = squared == nearest ? 1 : rough_power(nearest / squared, in.power / 2);
        weight_sum += weight;
        value_sum += weight * in.values[node];
    }
    return value_sum / weight_sum;
}

/// 3.4's method: interleaved partial answers, each rescaled as it goes, and then merged.
float merged(const Inputs<float>& in, std::size_t query) {
    struct Partial {
        float nearest = INFINITY;
        float weight_sum = 0;
        float value_sum = 0;
    };
    const auto merge = [&](Partial a, Partial b) {
        if (b.nearest < a.nearest) std::swap(a, b);
        const float factor = a.nearest == b.nearest ? 1 : rough_power(a.nearest / b.nearest, in.power / 2);
        return Partial{a.nearest, a.weight_sum + factor * b.weight_sum, a.value_sum + factor * b.value_sum};
    };
    Partial lanes[32];
    for (std::size_t node = 0; node < in.node_count(); ++node) {
        lanes[node % 32] = merge(lanes[node % 32], {squared_distance(in, query, node), 1, in.values[node]});
    }
    Partial all;
    for (const Partial& lane : lanes) all = merge(all, lane);
    return all.value_sum / all.weight_sum;
}

/// The first mistake that the style makes on these cases.
std::optional<Mistake> first_mistake(const std::vector<Case>& cases, const Style& style,
                                     std::uint64_t seed = 1) {
    Random random(seed);
    for (const Case& make : cases) {
        Call call = make(random);
        const Inputs<float> inputs = inputs_of(call);
        const std::span<float> result = call.output<float>("result");
        for (std::size_t query = 0; query < result.size(); ++query) result[query] = style(inputs, query);
        if (auto mistake = judge_outputs(judge, call, random)) {
            mistake->message = call.description + "\n" + mistake->message;
            return mistake;
        }
    }
    return std::nullopt;
}

std::string message_of(const std::optional<Mistake>& mistake) {
    return mistake ? mistake->message : "";
}

std::string advice_for(Ranges ranges, const Style& style) {
    const auto mistake = first_mistake(small_cases(ranges), style);
    REQUIRE(mistake);
    return mistake->advice;
}

/// A right method, given inputs that the change has spoilt.
Style misreading(const std::function<void(Inputs<float>&)>& change) {
    return [=](Inputs<float> in, std::size_t query) {
        change(in);
        return plain(in, query);
    };
}

Style with_distance(const std::function<float(const Inputs<float>&, std::size_t, std::size_t)>& distance) {
    return [=](const Inputs<float>& in, std::size_t query) { return plain_sum(in, query, distance); };
}

TEST_CASE("the oracle gives the answers worked by hand") {
    const Arrays<double> line{{0, 3, 3}, {10, 40, 70}, {1, 3, 0}, 1, 2};
    CHECK_THAT(interpolate(line.view(), 0).value, WithinRel((10 + 110 / 4.0) / 1.5, 1e-15));
    CHECK(interpolate(line.view(), 1).value == 55);
    CHECK(interpolate(line.view(), 2).value == 10);
}

TEST_CASE("the oracle agrees with NumPy on the terrain") {
    const auto [power, rmse, first] = GENERATE(table<double, double, std::vector<double>>(
        {{2, 63.7398, {447.0807, 540.9713, 408.3690}}, {4, 29.2685, {412.7281, 478.5320, 343.1544}}}));
    const Survey known = read_survey(Table::read(dataset("terrain_nodes.csv")));
    const Survey check = read_survey(Table::read(dataset("terrain_check.csv")));
    const Inputs<double> inputs{known.nodes, known.values, check.nodes, 2, power};
    double sum = 0;
    for (std::size_t query = 0; query < check.values.size(); ++query) {
        const double value = interpolate(inputs, query).value;
        if (query < first.size()) CHECK_THAT(value, WithinAbs(first[query], 5e-5));
        sum += std::pow(value - check.values[query], 2);
    }
    CHECK_THAT(std::sqrt(sum / 2000), WithinAbs(rmse, 5e-5));
}

TEST_CASE("the baseline passes every case") {
    const std::string exercise = GENERATE("thread-per-query", "shared-tiles", "registers", "few-queries");
    const Problem& problem = lesson_code("03-shepard").problems.at(exercise);
    std::vector<Case> cases = problem.small_cases;
    cases.insert(cases.end(), problem.large_cases.begin(), problem.large_cases.end());
    cases.push_back(problem.timed.slice ? problem.timed.slice : problem.timed.make);
    Random random = Random(2).fork(exercise);
    for (const Case& make : cases) {
        Call call = make(random);
        INFO(exercise << ": " << call.description);
        problem.baseline(call, 2);
        CHECK(message_of(judge_outputs(problem.judge, call, random)).empty());
    }
}

TEST_CASE("the small cases keep the contract's promises") {
    const Ranges ranges = GENERATE(Ranges::safe, Ranges::full, Ranges::few_queries);
    Random random(3);
    for (const Case& make : small_cases(ranges)) {
        const Call call = make(random);
        const Inputs<float> in = inputs_of(call);
        INFO(call.description);
        double least = 1;
        for (std::size_t pair = 0; pair < in.query_count() * in.node_count(); ++pair) {
            const double squared = in.squared_distance(pair / in.node_count(), pair % in.node_count());
            if (squared > 0) least = std::min(least, squared);
        }
        CHECK(std::sqrt(least) >= (ranges == Ranges::safe ? 1e-6 : 1e-9));
        CHECK(in.power <= (ranges == Ranges::safe ? 4 : greatest_power));
        for (const auto& array : {in.nodes, in.values, in.queries}) {
            CHECK(std::all_of(array.begin(), array.end(), [](float x) { return std::abs(x) <= 1e6F; }));
        }
    }
}

TEST_CASE("honest float32 styles pass") {
    const std::uint64_t seed = GENERATE(1, 2, 3);
    for (const Style style : {plain, fast_math, rescaled, merged}) {
        CHECK(message_of(first_mistake(small_cases(Ranges::safe), style, seed)) == "");
    }
    for (const Ranges ranges : {Ranges::full, Ranges::few_queries}) {
        for (const Style style : {rescaled, merged}) {
            CHECK(message_of(first_mistake(small_cases(ranges), style, seed)) == "");
        }
    }
}

TEST_CASE("long sums pass") {
    CHECK(message_of(first_mistake({workload({longest_sum, 8, 2, 2}).make}, plain)) == "");
    CHECK(message_of(first_mistake({workload({1 << 22, 2, 8, 2}).make}, merged)) == "");
}

TEST_CASE("a wrong exponent is named") {
    CHECK_THAT(advice_for(Ranges::safe, misreading([](auto& in) { in.power *= 2; })),
               mentions("twice the power"));
    CHECK_THAT(advice_for(Ranges::safe, misreading([](auto& in) { in.power /= 2; })),
               mentions("half the power"));
    CHECK_THAT(advice_for(Ranges::safe, misreading([](auto& in) { in.power *= -1; })), mentions("negative"));
    CHECK_THAT(advice_for(Ranges::safe, misreading([](auto& in) { in.power = 2; })), mentions("for power 2"));
    CHECK_THAT(advice_for(Ranges::safe, misreading([](auto& in) { in.power = 0; })), mentions("plain mean"));
    CHECK_THAT(
        first_mistake({workload({40, 20, 2, 3.5}).make}, misreading([](auto& in) { in.power = 3; }))->advice,
        mentions("rounded down"));
}

TEST_CASE("lost nodes are noticed") {
    const Style whole_tiles = misreading([](auto& in) {
        if (in.node_count() > 1024) in.values = in.values.first(in.node_count() / 256 * 256);
    });
    CHECK_THAT(advice_for(Ranges::safe, whole_tiles), mentions("partial last tile"));
    const Style from_one = with_distance([](const auto& in, std::size_t query, std::size_t node) {
        return node == 0 ? INFINITY : squared_distance(in, query, node);
    });
    CHECK_THAT(first_mistake({workload({9, 20, 2, 2}).make}, from_one)->advice, mentions("start at 0"));

    const std::size_t lost = GENERATE(0, 127, 128, 255, 256, 1023, 1024, 2099);
    CHECK(first_mistake({workload({2100, 37, 5, 2.5}).make},
                        with_distance([&](const auto& in, std::size_t query, std::size_t node) {
                            return node == lost ? INFINITY : squared_distance(in, query, node);
                        })));
}

TEST_CASE("mishandled hits are named") {
    const Style first_hit = [](const Inputs<float>& in, std::size_t query) {
        for (std::size_t node = 0; node < in.node_count(); ++node) {
            if (squared_distance(in, query, node) == 0) return in.values[node];
        }
        return plain(in, query);
    };
    CHECK_THAT(advice_for(Ranges::safe, first_hit), mentions("3 nodes lie on this query"));

    const Style skips_hits = with_distance([](const auto& in, std::size_t query, std::size_t node) {
        const float squared = squared_distance(in, query, node);
        return squared == 0 ? INFINITY : squared;
    });
    CHECK_THAT(advice_for(Ranges::safe, skips_hits), mentions("mean of their values"));

    const Style generous = with_distance([](const auto& in, std::size_t query, std::size_t node) {
        const float squared = squared_distance(in, query, node);
        return squared < 1e-8F ? 0 : squared;
    });
    CHECK_THAT(advice_for(Ranges::safe, generous), mentions("near a node, not on it"));

    const Style padded = with_distance([](const auto& in, std::size_t query, std::size_t node) {
        return squared_distance(in, query, node) + 1e-6F;
    });
    CHECK_THAT(advice_for(Ranges::safe, padded), mentions("away from 0"));

    const Style undivided = [](const Inputs<float>& in, std::size_t query) {
        return plain(in, query) * static_cast<float>(std::max<std::size_t>(interpolate(in, query).hits, 1));
    };
    CHECK_THAT(advice_for(Ranges::safe, undivided), mentions("Divide it"));
}

TEST_CASE("a tile that is loaded without its offset is named") {
    const Style first_values = [](Inputs<float> in, std::size_t query) {
        std::vector<float> values(in.node_count());
        for (std::size_t node = 0; node < values.size(); ++node) values[node] = in.values[node % 128];
        in.values = values;
        return plain(in, query);
    };
    CHECK_THAT(advice_for(Ranges::safe, first_values),
               mentions("every tile of 128 holds the first tile's values"));
}

TEST_CASE("a sum that is too long for a float is named") {
    CHECK_THAT(first_mistake({workload({1 << 23, 2, 8, 2}).make}, plain).value().advice,
               mentions("in parts"));
}

TEST_CASE("a fault that is none of the usual ones gets no guess") {
    const Style shifted = [](const Inputs<float>& in, std::size_t query) {
        return 1.5F * plain(in, query) + 1;
    };
    const Style first_coordinate = with_distance([](const auto& in, std::size_t query, std::size_t node) {
        return 1e-3F + std::abs(in.queries[query * in.dims] - in.nodes[node * in.dims]);
    });
    for (const Case& make : small_cases(Ranges::safe)) {
        const auto mistake = first_mistake({make}, shifted);
        INFO(message_of(mistake));
        CHECK(mistake.value().advice.empty());
    }
    CHECK(first_mistake({workload({500, 64, 2, 2}).make}, first_coordinate).value().advice.empty());
}

TEST_CASE("expanded distances are not accurate enough") {
    const Style expanded = with_distance([](const auto& in, std::size_t query, std::size_t node) {
        float sum = 0;
        for (std::size_t d = 0; d < in.dims; ++d) {
            const float q = in.queries[query * in.dims + d];
            const float x = in.nodes[node * in.dims + d];
            sum += q * q - 2 * q * x + x * x;
        }
        return in.squared_distance(query, node) == 0 ? 0 : std::max(sum, 1e-12F);
    });
    CHECK_THAT(advice_for(Ranges::safe, expanded), mentions("cancels"));
}

TEST_CASE("plain weights fail on the full ranges") {
    const auto mistake = first_mistake(small_cases(Ranges::full), plain);
    REQUIRE(mistake);
    CHECK(mistake->kind == "not-a-number");
    CHECK_THAT(mistake->message, mentions("overflow"));

    // Denormal weights give a finite, wrong result, so a test for NaN alone is not enough.
    const Style catches_nan = [](const Inputs<float>& in, std::size_t query) {
        const float result = plain(in, query);
        return std::isfinite(result) ? result : rescaled(in, query);
    };
    CHECK_THAT(advice_for(Ranges::full, catches_nan), mentions("a float holds only"));
}

}  // namespace
}  // namespace warplab::shepard_lesson
