// The cases, the judge and the CPU baseline of lesson 7.
#include <cmath>

#include "lesson/registry.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

Case random_case(std::size_t rows, std::size_t cols) {
    return [=](Random& random) {
        Call call;
        call.description = counted(rows, "row") + " of " + counted(cols, "element");
        call.add_scalar("rows", rows);
        call.add_scalar("cols", cols);
        call.add_input("matrix", random.floats(rows * cols, -1, 1));
        call.set_columns("matrix", cols);
        call.add_output<float>("sums", rows);
        return call;
    };
}

std::optional<Mistake> judge(const Call& call, Random& random) {
    const auto matrix = call.input<float>("matrix");
    const auto cols = call.scalar<std::size_t>("cols");
    const auto oracle = [&](std::size_t row) {
        double sum = 0;
        double magnitude = 0;
        for (const double element : matrix.subspan(row * cols, cols)) {
            sum += element;
            magnitude += std::abs(element);
        }
        return Expected{.value = sum, .tolerance = 0x1p-24 * static_cast<double>(cols) * magnitude};
    };
    return compare(call, {.output = "sums", .expected = oracle}, random);
}

void baseline(Call& call, int threads) {
    const auto matrix = call.input<float>("matrix");
    const auto sums = call.output<float>("sums");
    const auto cols = call.scalar<std::size_t>("cols");
#pragma omp parallel for num_threads(threads)
    for (std::size_t row = 0; row < sums.size(); ++row) {
        float sum = 0;
#pragma omp simd reduction(+ : sum)
        for (std::size_t col = 0; col < cols; ++col) sum += matrix[row * cols + col];
        sums[row] = sum;
    }
}

const Registration registration("07-rows", [] {
    const Problem problem{
        .small_cases = {random_case(1, 1), random_case(2, 3), random_case(9, 33), random_case(257, 70)},
        .large_cases = {random_case(4096, 1), random_case(1, 4096), random_case(3001, 4093)},
        .timed = {random_case(4096, 4096)},
        .judge = judge,
        .baseline = baseline,
        .counted = {random_case(256, 1024), 256 * 1024, "element"},
    };
    return LessonCode{.problems = {{"row-sums", problem}}};
});

}  // namespace
}  // namespace warplab
