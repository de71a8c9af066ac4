// The oracle against the definition, and the judges against right and wrong outputs.
#include "../judge.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <set>

#include "../blobs.hpp"
#include "../cases.hpp"
#include "catch.hpp"
#include "lesson/registry.hpp"

namespace warplab::dbscan_lesson {
namespace {

bool are_near(const Inputs& inputs, std::size_t i, std::size_t j) {
    return inputs.squared_distance(i, j) <= inputs.eps_squared();
}

/// The definition, pair by pair. It shares no code with the oracle.
struct Definition {
    std::vector<std::vector<int>> neighbours;
    std::vector<std::uint8_t> is_core;
    std::vector<int> seed;  ///< For a core point, the first point of its cluster.

    explicit Definition(const Inputs& inputs) : neighbours(inputs.count()), seed(inputs.count(), -1) {
        const auto n = static_cast<int>(inputs.count());
        for (int i = 0; i < n; ++i) {
            for (int j = 0; j < n; ++j) {
                if (are_near(inputs, i, j)) neighbours[i].push_back(j);
            }
            is_core.push_back(std::ssize(neighbours[i]) >= inputs.min_points ? 1 : 0);
        }
        for (int i = 0; i < n; ++i) spread(i, i);
    }

    void spread(int point, int from) {
        if (is_core[point] == 0 || seed[point] >= 0) return;
        seed[point] = from;
        for (const int j : neighbours[point]) spread(j, from);
    }

    /// A right answer, with random ids and a random choice for each border point.
    [[nodiscard]] std::vector<int> any_answer(Random& random) const {
        const std::vector<int> ids = permutation(seed.size(), random);
        std::vector<int> labels;
        for (const std::vector<int>& around : neighbours) {
            std::vector<int> choices;
            for (const int j : around) {
                if (is_core[j] != 0) choices.push_back(ids[seed[j]] * 1000);
            }
            labels.push_back(choices.empty() ? -1 : choices[random.below(choices.size())]);
        }
        return labels;
    }

    [[nodiscard]] bool allows(const std::vector<int>& labels) const {
        for (std::size_t i = 0; i < labels.size(); ++i) {
            std::set<int> choices;
            for (const int j : neighbours[i]) {
                if (is_core[j] != 0) choices.insert(labels[j]);
            }
            if (choices.empty() ? labels[i] != -1 : labels[i] < 0 || !choices.contains(labels[i]))
                return false;
            for (std::size_t j = 0; j < i && is_core[i] != 0; ++j) {
                if (is_core[j] != 0 && (labels[i] == labels[j]) != (seed[i] == seed[j])) return false;
            }
        }
        return true;
    }
};

/// What the judge says, or "right".
std::string said(const Judge& judge, const Call& call) {
    Random random(0);
    const std::optional<Mistake> mistake = judge_outputs(judge, call, random);
    return mistake ? mistake->message + "\n" + mistake->advice : "right";
}

std::string on_labels(const Cloud& cloud, const std::vector<int>& labels) {
    Call call = make_call(Output::labels, cloud);
    std::copy(labels.begin(), labels.end(), call.output<int>("labels").begin());
    return said(judge_labels, call);
}

std::string on_cores(const Cloud& cloud, const std::vector<std::uint8_t>& flags) {
    Call call = make_call(Output::is_core, cloud);
    std::copy(flags.begin(), flags.end(), call.output<std::uint8_t>("is_core").begin());
    return said(judge_cores, call);
}

/// The contract's promise about rounding, for the pairs of the first points with all others.
bool keeps_clear_of_eps(const Inputs& inputs, std::size_t first_points) {
    for (std::size_t i = 0; i < std::min(first_points, inputs.count()); ++i) {
        for (std::size_t j = 0; j < inputs.count(); ++j) {
            const double gap = std::abs(inputs.squared_distance(i, j) / inputs.eps_squared() - 1);
            if (gap > 64 * 0x1p-24) continue;
            float squared = 0;
            for (std::size_t d = 0; d < inputs.dims; ++d) {
                const float difference = inputs.point(i)[d] - inputs.point(j)[d];
                squared += difference * difference;
            }
            if (gap > 0 || squared != inputs.eps * inputs.eps) return false;
        }
    }
    return true;
}

TEST_CASE("on every small case, any right answer passes, and so do the baselines") {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        for (const CloudMaker& make : small_clouds()) {
            Random random(seed);
            const Cloud cloud = make(random);
            const Definition definition(cloud.view());
            Call labels = make_call(Output::labels, cloud);
            Call cores = make_call(Output::is_core, cloud);
            INFO(labels.description << ", seed " << seed);
            CHECK(keeps_clear_of_eps(cloud.view(), cloud.view().count()));
            CHECK(on_cores(cloud, definition.is_core) == "right");
            CHECK(on_labels(cloud, definition.any_answer(random)) == "right");
            baseline(labels, 1);
            core_baseline(cores, 1);
            CHECK(said(judge_labels, labels) == "right");
            CHECK(said(judge_cores, cores) == "right");
        }
    }
}

TEST_CASE("after any small change to a right answer, the judge agrees with the definition") {
    Random random(1);
    int accepted = 0;
    int refused = 0;
    for (const CloudMaker& make : small_clouds()) {
        const Cloud cloud = make(random);
        const Definition definition(cloud.view());
        const std::size_t n = cloud.view().count();
        INFO(make_call(Output::labels, cloud).description);
        for (int trial = 0; trial < 40; ++trial) {
            std::vector<int> labels = definition.any_answer(random);
            const std::size_t i = random.below(n);
            const std::array others{-1, -2, 7, labels[random.below(n)]};
            const int other = others.at(random.below(others.size()));
            if (trial % 2 == 0) {
                labels[i] = other;
            } else {
                std::replace(labels.begin(), labels.end(), int{labels[i]}, other);
            }
            const bool allowed = definition.allows(labels);
            ++(allowed ? accepted : refused);
            CHECK((on_labels(cloud, labels) == "right") == allowed);
        }
        std::vector<std::uint8_t> flags = definition.is_core;
        flags[random.below(n)] ^= 1U;
        CHECK(on_cores(cloud, flags) != "right");
    }
    CHECK(accepted > 50);
    CHECK(refused > 300);
}

TEST_CASE("a shared border point may take either id, and joins nothing") {
    const Cloud cloud{{-14, -13, -12, -10, 0, 10, 12, 13, 14, 50}, 1, 10.5F, 4};
    CHECK(on_labels(cloud, {0, 0, 0, 0, 0, 1, 1, 1, 1, -1}) == "right");
    CHECK(on_labels(cloud, {INT_MAX, INT_MAX, INT_MAX, INT_MAX, 0, 0, 0, 0, 0, -1}) == "right");
    CHECK_THAT(on_labels(cloud, {0, 0, 0, 0, 0, 0, 0, 0, 0, -1}), mentions("share the border point 4"));
    CHECK_THAT(on_labels(cloud, {0, 0, 0, 0, -1, 1, 1, 1, 1, -1}), mentions("border point, not noise"));
    CHECK_THAT(on_labels(cloud, {0, 0, 0, 0, 2, 1, 1, 1, 1, -1}), mentions("expected   0 or 1"));
    CHECK_THAT(on_labels(cloud, {0, 0, 0, 0, 0, 1, 1, 1, 1, 1}), mentions("point 9 = (50)"));
    CHECK_THAT(on_labels(cloud, {0, 0, 0, 0, 0, 1, 1, 2, 2, -1}), mentions("A cluster is split"));
    CHECK_THAT(on_labels(cloud, {-2, -2, -2, -2, 1, 1, 1, 1, 1, -1}), mentions("temporary mark"));
}

TEST_CASE("one core point is a cluster, and its border points pass nothing on") {
    const Cloud cloud{{0, 0, 2, 0, -2, 0, 0, 2, 0, 4}, 2, 2.5F, 4};
    CHECK(on_labels(cloud, {3, 3, 3, 3, -1}) == "right");
    CHECK_THAT(on_labels(cloud, {-1, -1, -1, -1, -1}), mentions("since it is a core point"));
    CHECK_THAT(on_labels(cloud, {3, 3, 3, 3, 3}), mentions("neither it nor any neighbour is core"));
}

TEST_CASE("common slips are named") {
    const Cloud exact{{0, 0, 3, 4, 8, 4, 9, 4, 10, 4}, 2, 5, 3};
    CHECK(on_cores(exact, {0, 1, 1, 1, 1}) == "right");
    CHECK_THAT(on_cores(exact, {0, 0, 1, 1, 1}), mentions("exactly at eps"));
    CHECK_THAT(on_labels(exact, {-1, -1, 0, 0, 0}), mentions("exactly at eps"));
    CHECK_THAT(on_cores(exact, {0, 0, 1, 0, 0}), mentions("count itself"));
    CHECK_THAT(on_cores(exact, {1, 1, 1, 1, 1}), mentions("counted twice"));
    CHECK_THAT(on_cores(exact, {0, 3, 4, 3, 3}), mentions("not the count"));
    CHECK_THAT(on_cores({{0, 1, 2, 5, 8}, 1, 3.5F, 2}, {1, 1, 1, 0, 0}), mentions("eps * eps"));
}

TEST_CASE("lost candidates are named, and a fault that is none of the usual ones gets no guess") {
    Cloud pairs{{}, 1, 1.5F, 2};
    for (int pair = 0; pair < 20; ++pair)
        pairs.points.insert(pairs.points.end(), 2, static_cast<float>(10 * pair));
    std::vector<std::uint8_t> flags(40, 1);
    flags[5] = 0;
    CHECK(on_cores(pairs, flags).ends_with("\n"));
    flags[5] = 1;
    std::fill(flags.begin() + 32, flags.end(), 0);
    CHECK_THAT(on_cores(pairs, flags), mentions("last candidates"));
}

TEST_CASE("the cases hold what their remarks promise") {
    std::map<std::string, Clustering> found;
    Random random(2);
    for (const CloudMaker& make : small_clouds()) {
        const Cloud cloud = make(random);
        found[cloud.remark] = oracle(cloud.view());
    }
    CHECK(found.at("all noise").clusters == 0);
    CHECK(found.at("all points coincide").cluster_of == std::vector<int>(67, 0));
    CHECK(found.at("a cluster with one core point").borders.size() == 4);
    CHECK(found.at("clusters that share a border point").clusters == 8);
    CHECK(found.at("clusters that share a border point").borders.size() == 8);
    CHECK(found.at("a long thin spiral").clusters == 2);
    CHECK(found.at("a long thin spiral").borders.size() == 4);
    CHECK(found.at("each point has one other neighbour").clusters == 145);
    CHECK(found.at("").clusters > 1);
    CHECK_FALSE(found.at("").borders.empty());
}

TEST_CASE("the large cases keep clear of eps, and the baseline passes them on two threads") {
    Random random(3);
    for (const CloudMaker& make : large_clouds(500)) {
        Call call = make_call(Output::labels, make(random));
        INFO(call.description);
        CHECK(keeps_clear_of_eps(inputs_of(call), 50));
        baseline(call, 2);
        CHECK(said(judge_labels, call) == "right");
    }
}

TEST_CASE("blobs keep clear of any eps") {
    Random random(4);
    for (int trial = 0; trial < 200; ++trial) {
        const auto eps = static_cast<float>(random.uniform(0.005, 0.02));
        CHECK(keeps_clear_of_eps(scatter({300, 4, 1, 0.005, eps}, random).view(), 300));
    }
}

TEST_CASE("each disguise has its own answer, which is judged with or without the original") {
    const Case make = disguised(Output::labels, {600, 3, 6, 0.005, 0.004F});
    Random random(5);
    Call first = make(random);
    baseline(first, 1);
    CHECK(said(judge_labels, first) == "right");

    Call second = make(random);
    const std::span<int> labels = second.output<int>("labels");
    std::copy_n(first.output<int>("labels").begin(), labels.size(), labels.begin());
    CHECK(said(judge_labels, second) != "right");
    std::copy_n(Definition(inputs_of(second)).any_answer(random).begin(), labels.size(), labels.begin());
    CHECK(said(judge_labels, second) == "right");
    CHECK(said(judge_labels, first) == "right");
}

TEST_CASE("the case that is repeated has another answer each time") {
    const Problem& problem = lesson_code("05-dbscan").problems.at("core-points");
    std::set<std::vector<std::uint8_t>> answers;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Random random(seed);
        answers.insert(core_oracle(inputs_of(problem.small_cases.back()(random))));
    }
    CHECK(answers.size() == 20);
}

}  // namespace
}  // namespace warplab::dbscan_lesson
