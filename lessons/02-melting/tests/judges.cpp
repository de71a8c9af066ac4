// The oracle against independent answers, and the judges against right and wrong outputs.
#include "../baseline.hpp"
#include "../oracle.hpp"
#include "catch.hpp"
#include "imitations.hpp"
#include "lesson/registry.hpp"

using namespace warplab;
using namespace warplab::melting_lesson;
using namespace warplab::melting_lesson::imitation;

namespace {

using Solver = std::function<void(Call&)>;

const Problem& problem(const std::string& exercise) {
    return lesson_code("02-melting").problems.at(exercise);
}

std::string verdict_on(const Problem& problem, const Call& call, Random& random) {
    const auto mistake = judge_outputs(problem.judge, call, random);
    return mistake ? call.description + ": " + mistake->message + "\n" + mistake->advice : "passed";
}

/// "passed", or the feedback on the first case that fails.
std::string verdict(const Problem& problem, const std::vector<Case>& cases, const Solver& solve,
                    std::uint64_t seed = 1) {
    Random random(seed);
    for (const Case& make : cases) {
        Call call = make(random);
        solve(call);
        std::string result = verdict_on(problem, call, random);
        if (result != "passed") return result;
    }
    return "passed";
}

std::string on_small_cases(const std::string& exercise, const Solver& solve, std::uint64_t seed = 1) {
    return verdict(problem(exercise), problem(exercise).small_cases, solve, seed);
}

std::string on_large_cases(const std::string& exercise, const Solver& solve) {
    return verdict(problem(exercise), problem(exercise).large_cases, solve);
}

Solver times(const Shape& shape) {
    return [shape](Call& call) { fill_times(call, shape); };
}

Solver total(const std::function<double(std::span<const float>)>& sum) {
    return [sum](Call& call) {
        cpu_layer_times(call, 1);
        call.output<double>("total")[0] = sum(call.output<float>("seconds"));
    };
}

Solver scan(std::size_t tile, const Carry& carry = std::plus<>()) {
    return [tile, carry](Call& call) { scan_in_tiles(call, tile, carry); };
}

double exact_sum(std::span<const float> values) {
    return std::accumulate(values.begin(), values.end(), 0.0);
}

/// K h (N - H_N + H2_N / 3), with the harmonic sums from their asymptotic series.
double closed_form(const Particle& p, double n, double temperature) {
    const double harmonic = std::log(n) + std::numbers::egamma + 1 / (2 * n) - 1 / (12 * n * n);
    const double squares = std::numbers::pi * std::numbers::pi / 6 - 1 / n + 1 / (2 * n * n);
    const double pace =
        p.density * p.heat_capacity * p.melting_point / (p.heat_transfer * (p.ambient - temperature));
    return pace * p.radius / n * (n - harmonic + squares / 3);
}

}  // namespace

TEST_CASE("The oracle's total is the closed form") {
    const std::size_t layers = GENERATE(1000, 10'000, 1'000'003);
    const float temperature = GENERATE(300.0F, 1822.0F);
    CHECK_THAT(total_time(iron_ore, std::vector<float>(layers, temperature)),
               WithinRel(closed_form(iron_ore, static_cast<double>(layers), temperature), 1e-10));
}

TEST_CASE("The oracle gives the lesson's two totals at 300 K") {
    CHECK_THAT(total_time(iron_ore, std::vector<float>(10'000, 300)), WithinAbs(311.85399, 5e-6));

    constexpr std::size_t layers = 100'000'000;
    double sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (std::size_t k = 1; k <= layers; ++k)
        sum += layer_time(iron_ore, layers, static_cast<double>(k), 300);
    CHECK_THAT(sum, WithinAbs(312.14233, 5e-6));
    CHECK_THAT(closed_form(iron_ore, layers, 300), WithinAbs(312.14233, 5e-6));
}

TEST_CASE("The oracle's layer is the formula as written") {
    const std::size_t i = GENERATE(0, 1, 500, 998, 999);
    const double expected = 3600.0 * 870 * 1700 * direct<double>(0.05, 1000, i) / (560 * (1823 - 450));
    CHECK_THAT(layer_time(iron_ore, 1000, static_cast<double>(1000 - i), 450), WithinRel(expected, 1e-11));
}

TEST_CASE("The oracle's prefix sums are the triangular numbers") {
    std::vector<float> values(256);
    std::iota(values.begin(), values.end(), 1.0F);
    const PrefixSums sums(values);
    for (std::size_t n = 0; n <= values.size(); ++n)
        CHECK(2 * sums.of_first(n) == static_cast<double>(n * (n + 1)));
}

TEST_CASE("The baseline passes every case") {
    const Problem& tested = problem(GENERATE("layers", "precision", "reduction", "scan"));
    const auto with_threads = [&](int threads) {
        return [&, threads](Call& call) { tested.baseline(call, threads); };
    };
    CHECK(verdict(tested, tested.small_cases, with_threads(1)) == "passed");
    CHECK(verdict(tested, tested.small_cases, with_threads(3)) == "passed");
    CHECK(verdict(tested, tested.large_cases, with_threads(2)) == "passed");
    CHECK(verdict(tested, {tested.timed.make}, with_threads(2)) == "passed");
}

TEST_CASE("An answer to other values fails the case that is repeated") {
    const Problem& tested = problem(GENERATE("layers", "precision", "reduction", "scan"));
    Random random(5);
    Call old = tested.small_cases.back()(random);
    tested.baseline(old, 1);
    Call fresh = tested.small_cases.back()(random);
    for (Buffer& buffer : fresh.buffers) buffer.returned = old.buffer(buffer.name).returned;
    CHECK(verdict_on(tested, fresh, random) != "passed");
}

TEST_CASE("2.1 accepts the formula as written, in float32") {
    const auto seed = GENERATE(range<std::uint64_t>(0, 8));
    for (const Shape& shape :
         std::vector<Shape>{direct<float>, direct_with_powf, only_cubes_cancel, repaired}) {
        CHECK(on_small_cases("layers", times(shape), seed) == "passed");
        CHECK(verdict(problem("layers"), {problem("layers").timed.make}, times(shape), seed) == "passed");
    }
}

TEST_CASE("2.1 names a wrong radius") {
    const auto mirrored = [](double radius, std::size_t layers, std::size_t i) {
        return repaired(radius, layers, layers - 1 - i);
    };
    const auto shifted = [](double radius, std::size_t layers, std::size_t i) {
        const float h = static_cast<float>(radius) / static_cast<float>(layers);
        return expanded(static_cast<float>(layers - i + 1) * h, h);
    };
    CHECK_THAT(on_small_cases("layers", times(mirrored)), mentions("It is the outermost"));
    CHECK_THAT(on_small_cases("layers", times(shifted)), mentions("off by one layer"));
    CHECK_THAT(on_small_cases("layers", times([](auto...) { return 0.0; })), mentions("such as 1 / 3"));
}

TEST_CASE("2.2 accepts a repair in double and repairs by algebra") {
    for (const Shape& shape : std::vector<Shape>{direct<double>, repaired, repaired_with_fast_division}) {
        for (std::uint64_t seed = 0; seed < 8; ++seed)
            CHECK(on_small_cases("precision", times(shape), seed) == "passed");
        CHECK(on_large_cases("precision", times(shape)) == "passed");
    }
}

TEST_CASE("2.2 rejects each fault alone, and names it") {
    const auto seed = GENERATE(range<std::uint64_t>(0, 100));
    const auto integer_thirds = [](auto... arguments) { return 0.75 * direct<double>(arguments...); };
    CHECK_THAT(on_small_cases("precision", times(integer_thirds), seed), mentions("4 / 3 divides integers"));
    CHECK_THAT(on_small_cases("precision", times(only_cubes_cancel), seed), mentions("R^3 and (R - h)^3"));
    CHECK_THAT(on_small_cases("precision", times(only_radius_cancels), seed), mentions("radius - i * h"));
}

TEST_CASE("2.2 rejects layers that are counted in a float") {
    CHECK(on_small_cases("precision", times(counted_in_float)) == "passed");
    CHECK_THAT(on_large_cases("precision", times(counted_in_float)), mentions("cannot count beyond 2^24"));
}

TEST_CASE("2.3 accepts float32 partial sums that are added in double") {
    for (const Solver& solve : {total([](auto values) { return sum_in_tiles<double>(values, 256); }),
                                total([](auto values) { return sum_in_tiles<double>(values, 4096); }),
                                total([](auto values) { return sum_in_strides(values, 8192); })}) {
        CHECK(on_small_cases("reduction", solve) == "passed");
        CHECK(on_large_cases("reduction", solve) == "passed");
    }
}

TEST_CASE("2.3 names the faults of a sum") {
    const auto feedback = [](auto sum) { return on_small_cases("reduction", total(sum)); };
    CHECK_THAT(feedback([](auto v) { return exact_sum(v.first(v.size() / 256 * 256)); }),
               mentions("none reached"));
    CHECK_THAT(feedback([](auto v) {
                   return exact_sum(v.first(v.size() > 1024 ? v.size() / 1024 * 1024 : v.size()));
               }),
               mentions("without the last 3 layers"));
    CHECK_THAT(feedback([](auto v) { return exact_sum(v.subspan((v.size() - 1) / 256 * 256)); }),
               mentions("overwrite each other"));
    CHECK_THAT(feedback([](auto v) { return 32 * exact_sum(v); }), mentions("32 times the total"));
    CHECK_THAT(on_large_cases("reduction", total([](auto v) { return sum_in_tiles<float>(v, 64); })),
               mentions("add those in double"));
}

TEST_CASE("2.3 sees one layer lost at a tile's edge in its largest small case") {
    const std::size_t lost = GENERATE(0, 255, 256, 1023, 1024, 69'631, 69'632, 70'000);
    const Solver solve = total([&](auto values) { return exact_sum(values) - values[lost]; });
    CHECK(verdict(problem("reduction"), {problem("reduction").small_cases.back()}, solve) != "passed");
}

TEST_CASE("2.4 accepts float32 sums within a tile") {
    for (const Solver& solve : {scan(32), scan(4096), Solver(scan_by_subtraction)}) {
        for (std::uint64_t seed = 0; seed < 8; ++seed) CHECK(on_small_cases("scan", solve, seed) == "passed");
        CHECK(on_large_cases("scan", solve) == "passed");
    }
}

TEST_CASE("2.4 names the faults of a scan") {
    const auto exclusive = [](Call& call) {
        const auto seconds = call.input<float>("seconds");
        std::exclusive_scan(seconds.begin(), seconds.end(), call.output<double>("elapsed").begin(), 0.0);
    };
    const auto no_offsets = [](double /*offset*/, double /*sum*/) { return 0.0; };
    const auto one_tile_back = [](double /*offset*/, double sum) { return sum; };
    const auto twice = [](double offset, double sum) { return offset + 2 * sum; };
    const auto only_256_tiles = [](Call& call) {
        int tiles = 0;
        scan_in_tiles(call, 256,
                      [&](double offset, double sum) { return ++tiles <= 256 ? offset + sum : offset; });
    };
    CHECK_THAT(on_small_cases("scan", exclusive), mentions("exclusive prefix sum"));
    CHECK_THAT(on_small_cases("scan", scan(1, no_offsets)), mentions("seconds[1] alone"));
    CHECK_THAT(on_small_cases("scan", scan(1024, no_offsets)), mentions("afresh at layer 1,024"));
    CHECK_THAT(on_small_cases("scan", scan(256, one_tile_back)), mentions("Only the tile just before"));
    CHECK_THAT(on_small_cases("scan", scan(256, twice)), mentions("added twice"));
    const auto own_tile_too = [](Call& call) {
        scan_in_tiles(call, 256);
        const auto elapsed = call.output<double>("elapsed");
        const double own = elapsed[std::min<std::size_t>(elapsed.size(), 256) - 1];
        for (double& value : elapsed) value += own;
    };
    CHECK_THAT(on_small_cases("scan", own_tile_too), mentions("this tile's own sum"));
    CHECK_THAT(on_small_cases("scan", only_256_tiles), mentions("more tiles than a block has threads"));
}

TEST_CASE("A fault that is none of the usual ones gets no guess") {
    const auto is_bare = [](const std::string& feedback) { return feedback.ends_with("\n"); };
    for (const std::size_t first_wrong : {0, 300}) {
        CHECK(
            is_bare(on_small_cases("precision", times([&](double radius, std::size_t layers, std::size_t i) {
                                       return repaired(radius, layers, i) * (i >= first_wrong ? 1.0001 : 1);
                                   }))));
    }
    for (const double factor : {0.9, 1.1}) {
        CHECK(is_bare(on_small_cases("reduction", total([&](auto v) { return factor * exact_sum(v); }))));
        CHECK(is_bare(on_small_cases(
            "scan", scan(256, [&](double offset, double sum) { return offset + factor * sum; }))));
    }
    CHECK(is_bare(on_large_cases("reduction", total([](auto v) { return 1.01 * exact_sum(v); }))));
}
