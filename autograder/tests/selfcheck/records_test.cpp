// The paths of the record kernels that the exercises' own cases do not reach.
#include <fmt/format.h>

#include "../../../lessons/03-shepard/calls.hpp"
#include "../../../lessons/03-shepard/cases.hpp"
#include "../../../lessons/04-kmeans/calls.hpp"
#include "../../../lessons/04-kmeans/cases.hpp"
#include "../../../lessons/05-dbscan/blobs.hpp"
#include "catch.hpp"
#include "check/backend.hpp"
#include "check/examiner.hpp"
#include "check/problems.hpp"
#include "emulation/standalone.hpp"
#include "only.hpp"
#include "report/report.hpp"
#include "selfcheck/skipping.hpp"

namespace warplab {
namespace {

fs::path test_file(const std::string& name) {
    return kit_root() / "autograder" / "tests" / "records" / name;
}

/// With `forces`, the filter runs even where it would not pay.
void expect_right(const Backend& backend, const std::string& number, const std::vector<Case>& cases,
                  bool forces = false) {
    const Exercise exercise = find_exercise(load_course(kit_root()), number);
    const fs::path file = forces ? test_file(exercise.lesson + "/forced.cu") : exercise.record().value();
    if (!is_chosen(file)) return;
    const Program program = build_program(backend.toolchain, recipe_for(exercise, file));
    const EmulatorSettings settings{.budget = std::uint64_t{1} << 40U, .checks = "bounds"};
    Examiner examiner(program, exercise.limits, problem_of(exercise).judge, Random(1),
                      backend.emulated() ? std::optional(settings) : std::nullopt);
    Random random(2);
    for (const Case& make : cases) {
        std::string complaint;
        try {
            examiner.examine(make(random));
        } catch (const Rejection& rejection) {
            complaint = format_finding(rejection.findings.front());
        }
        REQUIRE(complaint == "");
    }
}

/// One query lies on two nodes, one beside a node of great value, and one far from the rest.
Case shepard_case(std::size_t nodes, std::size_t queries, std::size_t dims, bool far_node = false) {
    return [=](Random& random) {
        shepard_lesson::Arrays<float> arrays{random.floats(nodes * dims, 1, 2), random.floats(nodes, -1, 1),
                                             random.floats(queries * dims, 1, 2), dims};
        std::copy_n(arrays.queries.begin(), 2 * dims, arrays.nodes.data() + dims);
        std::copy_n(arrays.queries.begin(), dims, arrays.nodes.data() + (nodes - 1) * dims);
        arrays.nodes[2 * dims] += 0x1p-10F;
        arrays.values[2] = 1e6F;
        arrays.queries.back() = 1e5F;
        if (far_node) arrays.nodes[3 * dims] = -1e5F;
        return shepard_lesson::make_call(std::move(arrays));
    };
}

/// Pairs of centroids in different groups all but coincide, and some points and centroids lie far
/// from the rest.
Case kmeans_case(std::size_t n, std::size_t dims, std::size_t k) {
    return [=](Random& random) {
        kmeans_lesson::Arrays arrays{random.floats(n * dims, 1, 2), random.floats(k * dims, 1, 2), dims};
        const std::size_t twins = k / 2 * dims;
        for (std::size_t j = 0; j < twins / 2; ++j)
            arrays.centroids[twins + j] =
                arrays.centroids[j] + static_cast<float>(random.uniform(-1e-5, 1e-5));
        for (std::size_t i = 0; i < 12; ++i) {
            const auto far = static_cast<float>(std::pow(1.7, i + 2));
            arrays.points[(1 + i) * dims] = far;
            arrays.centroids[(k - 1 - 5 * i) * dims] = 1.2F * far;
        }
        return kmeans_lesson::loop_call(std::move(arrays), 0);
    };
}

/// Few points are too close to call, so none are sorted. A ladder of centroids crosses the edge of the one
/// frame, and a point lies just short of each. Of 8,000 or more points, the frame samples none of these.
Case kmeans_ladder(float lowest_rung) {
    return [=](Random& random) {
        constexpr std::size_t dims = 3;
        kmeans_lesson::Arrays arrays{random.floats(8'003 * dims, -0.5F, 0.5F),
                                     random.floats(100 * dims, -0.5F, 0.5F), dims};
        for (std::size_t i = 1; i <= 12; ++i) {
            const auto rung = static_cast<float>(lowest_rung * std::pow(1.2, i));
            arrays.centroids[8 * i * dims] = rung;  // Each in an octet of its own.
            arrays.points[i * dims] = 0.925F * rung;
        }
        return kmeans_lesson::loop_call(std::move(arrays), 0);
    };
}

/// Blobs that thin out into noise, with more neighbours than a point remembers.
Case dbscan_case(std::size_t points, std::size_t dims, int min_points) {
    const auto eps = static_cast<float>(0.004 * static_cast<double>(dims) - 0.0035 -
                                        0.0001 * static_cast<double>(dims * dims));
    return dbscan_lesson::disguised(dbscan_lesson::Output::labels,
                                    {points, dims, points / 300, 0.005, eps, min_points});
}

std::vector<CloudShape> all_clouds(std::size_t dims) {
    std::vector<CloudShape> all = usual_clouds(dims);
    std::ranges::move(further_clouds(dims), std::back_inserter(all));
    return all;
}

/// Every point has many copies.
CloudShape lattice(std::size_t dims) {
    return {"", "a lattice", dims, [=](std::size_t count, Random& random) {
                std::vector<float> points = random.floats(count * dims, 0, dims < 4 ? 5 : 2);
                for (float& x : points) x = std::floor(x);
                return points;
            }};
}

void expect_success(const Backend& backend, const std::string& name) {
    if (!is_chosen(test_file(name))) return;
    const Program program = build_standalone(backend.toolchain, test_file(name));
    const Outcome outcome = backend.emulated() ? emulate_standalone(program, {}, {.checks = "bounds"}).outcome
                                               : run_command({{program.executable.string()}}, Seconds(120));
    fmt::print("{}: {}", name, outcome.output);
    CHECK(outcome.succeeded());
}

}  // namespace

TEST_CASE("on the emulator, the records are right on their rarer paths", "[emulator]") {
    if (skipped_without_clang()) return;
    const Backend backend = emulator_backend();
    expect_success(backend, "distances.cu");
    std::vector<Case> shepard{shepard_case(4'203, 40, 11), shepard_case(70, 9, 3, true),
                              shepard_case(900, 9, 5, true),
                              shepard_lesson::cloud_case(lattice(7), 1'001, 70)};
    std::vector<Case> kmeans{kmeans_case(4'003, 3, 61), kmeans_case(600, 13, 70),
                             kmeans_lesson::cloud_case(lattice(6), 700, 150, 0)};
    for (const CloudShape& cloud : all_clouds(5))
        kmeans.push_back(kmeans_lesson::cloud_case(cloud, 1'100, 140, 1));
    for (const float rung : {30.0F, 32.0F, 34.0F}) kmeans.push_back(kmeans_ladder(rung));
    for (const CloudShape& cloud :
         {usual_clouds(2)[3], further_clouds(2)[1], further_clouds(4)[1], tight_blobs(6, 3)})
        shepard.push_back(shepard_lesson::cloud_case(cloud, 1'003, 2'050));
    expect_right(backend, "3.3", shepard, true);
    expect_right(backend, "4.4", kmeans, true);
    expect_right(backend, "5.4", {dbscan_case(2'500, 2, 30), dbscan_case(1'500, 8, 12)});
}

TEST_CASE("on a GPU, the records are right on their rarer paths", "[gpu]") {
    if (skipped_without_gpu()) return;
    const Backend backend = gpu_backend();
    expect_success(backend, "distances.cu");
    std::vector<Case> shepard{shepard_case(33'003, 66'003, 8, true)};
    std::vector<Case> kmeans;
    std::vector<Case> dbscan;
    for (std::size_t dims = 1; dims <= 16; ++dims) {
        shepard.push_back(shepard_case(33'003, dims > 2 ? 66'003 : 530'003, dims));
        kmeans.insert(kmeans.end(),
                      {kmeans_case(5'003, dims, 61), kmeans_case(5'003, dims, dims < 5 ? 4'096 : 1'001)});
        dbscan.push_back(dbscan_case(40'003, dims, 3 * static_cast<int>(17 - dims)));
    }
    for (const std::size_t dims : {2, 3, 8, 13}) {
        std::vector<CloudShape> clouds = all_clouds(dims);
        clouds.insert(clouds.end(), {lattice(dims), tight_blobs(dims, 2), tight_blobs(dims, 16)});
        for (const CloudShape& cloud : clouds) {
            shepard.push_back(shepard_lesson::cloud_case(cloud, 17'003, 530'003));
            kmeans.push_back(kmeans_lesson::cloud_case(cloud, 30'011, 701, 5));
        }
    }
    expect_right(backend, "3.3", shepard);
    for (const bool forces : {false, true}) expect_right(backend, "4.4", kmeans, forces);
    expect_right(backend, "5.4", dbscan);
}

TEST_CASE("on a GPU, the records are right where offsets pass 2^31", "[gpu][huge]") {
    const bool large_card = has_card() && require_gpu().card.memory >= std::size_t{32} << 30U;
    if (skipped_unless(large_card, "a GPU with 32 GiB")) return;
    for (const char* name : {"03-shepard/huge.cu", "04-kmeans/huge.cu", "05-dbscan/huge.cu"})
        expect_success(gpu_backend(), name);
}

}  // namespace warplab
