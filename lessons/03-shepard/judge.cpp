#include "judge.hpp"

#include <fmt/format.h>

#include "calls.hpp"
#include "diagnosis.hpp"
#include "system/text.hpp"

namespace warplab::shepard_lesson {
namespace {

// The oracle's budget for one call. A case with more pairs is checked at a sample of its queries.
constexpr std::size_t judged_pairs = 1 << 24;
constexpr std::size_t least_samples = 4;

std::string describe_query(const Inputs<float>& inputs, std::size_t query) {
    std::vector<std::string> coordinates;
    for (const float x : inputs.queries.subspan(query * inputs.dims, inputs.dims)) {
        coordinates.push_back(fmt::format("{:.7g}", x));
    }
    const Answer answer = interpolate(inputs, query);
    return fmt::format("query {} = ({}), {}", query, join(coordinates, ", "),
                       answer.hits > 0 ? "which lies on " + counted(answer.hits, "node")
                                       : fmt::format("{:.3g} from its nearest node", answer.nearest));
}

}  // namespace

std::optional<Mistake> judge(const Call& call, Random& random) {
    const Inputs<float> inputs = inputs_of(call);
    const auto expected = [&](std::size_t query) {
        const Answer answer = interpolate(inputs, query);
        return Expected{answer.value, tolerance(inputs, answer)};
    };
    return compare(
        call,
        {.output = "result",
         .expected = expected,
         .inputs = [&](std::size_t query) { return describe_query(inputs, query); },
         .diagnose = [&](const Miss& miss) { return diagnose(inputs, call.output<float>("result"), miss); },
         .samples = std::max(least_samples, judged_pairs / inputs.node_count())},
        random);
}

}  // namespace warplab::shepard_lesson
