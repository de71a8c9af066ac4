#include "diagnosis.hpp"

#include <fmt/format.h>

#include <functional>
#include <vector>

#include "system/text.hpp"

namespace warplab::shepard_lesson {
namespace {

/// The first wrong query, and some others: one alone can fit a wrong explanation by chance.
class Evidence {
public:
    Evidence(const Inputs<float>& inputs, std::span<const float> results, const Miss& miss)
        : inputs_(inputs), results_(results), queries_{miss.index} {
        constexpr std::size_t witnesses = 16;
        const std::size_t count = std::min(results.size(), inputs.node_count() > longest_sum ? 2 : witnesses);
        for (std::size_t i = 0; i < count; ++i) queries_.push_back(i * results.size() / count);
    }

    /// Whether the results are the right ones for these other inputs.
    [[nodiscard]] bool fits(const Inputs<float>& other) const {
        return holds([&](std::size_t query) { return is(query, interpolate(other, query)); });
    }

    /// Whether they are those of a method that changes each squared distance in this way.
    [[nodiscard]] bool fits_distances(const std::function<double(double)>& changed) const {
        return holds([&](std::size_t query) {
            Answer sums[2];  // Of ordinary nodes, and of hits.
            double weights[2] = {};
            for (std::size_t node = 0; node < inputs_.node_count(); ++node) {
                const double squared = changed(inputs_.squared_distance(query, node));
                const std::size_t hit = squared == 0 ? 1 : 0;
                const double weight = hit == 1 ? 1 : std::pow(squared, -inputs_.power / 2);
                weights[hit] += weight;
                sums[hit].value += weight * inputs_.values[node];
                sums[hit].magnitude += weight * std::abs(inputs_.values[node]);
            }
            const std::size_t hit = weights[1] > 0 ? 1 : 0;
            return is(query, {sums[hit].value / weights[hit], sums[hit].magnitude / weights[hit]});
        });
    }

    /// Whether each wrong result passes the test, which gets its query, right answer and error.
    [[nodiscard]] bool wrong_only_if(
        const std::function<bool(std::size_t, const Answer&, double)>& test) const {
        return holds([&](std::size_t query) {
            const Answer answer = interpolate(inputs_, query);
            return is(query, answer) || test(query, answer, std::abs(results_[query] - answer.value));
        });
    }

    /// Any positive weights, however wrong, keep the results between the least value and the greatest.
    [[nodiscard]] bool lies_between(double least, double greatest) const {
        const double margin = 1e-3 * (greatest - least);
        return holds([&](std::size_t query) {
            return results_[query] >= least - margin && results_[query] <= greatest + margin;
        });
    }

private:
    [[nodiscard]] bool is(std::size_t query, const Answer& answer) const {
        return std::abs(results_[query] - answer.value) <= tolerance(inputs_, answer);
    }

    [[nodiscard]] bool holds(const std::function<bool(std::size_t)>& test) const {
        return std::all_of(queries_.begin(), queries_.end(), test);
    }

    const Inputs<float>& inputs_;
    std::span<const float> results_;
    std::vector<std::size_t> queries_;
};

Inputs<float> with_nodes(Inputs<float> inputs, std::size_t begin, std::size_t end) {
    inputs.nodes = inputs.nodes.subspan(begin * inputs.dims, (end - begin) * inputs.dims);
    inputs.values = inputs.values.subspan(begin, end - begin);
    return inputs;
}

std::string diagnose_power(const Inputs<float>& inputs, const Evidence& evidence) {
    for (const auto& [power, advice] : std::vector<std::pair<double, const char*>>{
             {2 * inputs.power,
              "That is the answer for twice the power. A squared distance needs the exponent -power / 2."},
             {inputs.power / 2,
              "That is the answer for half the power. Take a square root or halve the exponent, not both."},
             {-inputs.power, "That is the answer when far nodes weigh most. The exponent must be negative."},
             {0,
              "That is the plain mean of the values: every node weighs the same. Is the exponent 0? Between "
              "integers, 1 / 2 is."},
             {2, "That is the answer for power 2. Other powers occur too."},
             {std::floor(inputs.power),
              "That is the answer when the power is rounded down. It need not be a whole number."},
         }) {
        Inputs<float> other = inputs;
        other.power = power;
        if (evidence.fits(other)) return advice;
    }
    return "";
}

std::string diagnose_lost_nodes(const Inputs<float>& inputs, const Evidence& evidence) {
    const std::size_t count = inputs.node_count();
    if (count > 1 && evidence.fits(with_nodes(inputs, 1, count))) {
        return "That is the answer without the first node. Does the loop start at 0?";
    }
    // A dropped last node and a dropped last tile can look alike, so the advice covers both.
    for (std::size_t tile = 1; tile <= 1024 && tile < count; tile *= 2) {
        if (!evidence.fits(with_nodes(inputs, 0, (count - 1) / tile * tile))) continue;
        return "That is the answer without the last node or nodes. Does the loop reach node_count - 1, and "
               "is a partial last tile used?";
    }
    return "";
}

/// The array with its first `period` elements again and again.
std::vector<float> repeating(std::span<const float> array, std::size_t period) {
    std::vector<float> repeated(array.size());
    for (std::size_t i = 0; i < array.size(); ++i) repeated[i] = array[i % period];
    return repeated;
}

std::string diagnose_tiles(const Inputs<float>& inputs, const Evidence& evidence) {
    if (inputs.node_count() > longest_sum) return "";
    for (std::size_t tile = 32; tile <= 1024 && tile < inputs.node_count(); tile *= 2) {
        const std::vector<float> values = repeating(inputs.values, tile);
        const std::vector<float> nodes = repeating(inputs.nodes, tile * inputs.dims);
        const auto fits = [&](std::span<const float> other_nodes, std::span<const float> other_values) {
            return evidence.fits({other_nodes, other_values, inputs.queries, inputs.dims, inputs.power});
        };
        const char* repeated = fits(inputs.nodes, values)   ? "values"
                               : fits(nodes, inputs.values) ? "nodes"
                               : fits(nodes, values)        ? "nodes and values"
                                                            : nullptr;
        if (repeated == nullptr) continue;
        return fmt::format(
            "That is the answer when every tile of {} holds the first tile's {}. Add the tile's "
            "offset where you load them.",
            tile, repeated);
    }
    return "";
}

std::string diagnose_hits(const Inputs<float>& inputs, const Evidence& evidence, const Miss& miss) {
    const Answer right = interpolate(inputs, miss.index);
    if (!evidence.wrong_only_if([](std::size_t, const Answer& answer, double) { return answer.hits > 0; }))
        return "";
    for (std::size_t node = 0; node < inputs.node_count(); ++node) {
        if (inputs.squared_distance(miss.index, node) > 0 || miss.got != inputs.values[node]) continue;
        return fmt::format(
            "That is values[{}] alone, but {} lie on this query. Visit them all and return their mean.", node,
            counted(right.hits, "node"));
    }
    const auto hits = static_cast<double>(right.hits);
    if (std::abs(miss.got - hits * right.value) <= hits * miss.expected.tolerance)
        return "That is the sum of the values on this query. Divide it by their number.";
    if (!evidence.fits_distances([](double squared) { return squared == 0 ? INFINITY : squared; })) return "";
    return "That is the answer without the nodes that lie on this query. It gets the mean of their values, "
           "and no other node counts.";
}

std::string diagnose_margin(const Inputs<float>& inputs, const Evidence& evidence) {
    if (inputs.node_count() > longest_sum) return "";
    for (const double margin : {1e-12, 1e-10, 1e-9, 1e-8, 1e-7, 0x1p-23, 1e-6, 1e-5, 1e-4}) {
        if (evidence.fits_distances([&](double squared) { return squared < margin ? 0 : squared; }))
            return "The query is near a node, not on it. Only a squared distance of exactly 0 is a hit.";
        if (evidence.fits_distances([&](double squared) { return squared + margin; }) ||
            evidence.fits_distances([&](double squared) { return std::max(squared, margin); }) ||
            evidence.fits_distances([&](double squared) { return std::pow(std::sqrt(squared) + margin, 2); }))
            return "That is the answer when distances are kept away from 0. Change none, and treat exactly 0 "
                   "apart.";
    }
    return "";
}

/// The result if each sum runs through a single float.
double summed_in_floats(const Inputs<float>& inputs, std::size_t query) {
    float weights = 0;
    float values = 0;
    for (std::size_t node = 0; node < inputs.node_count(); ++node) {
        const auto weight =
            static_cast<float>(std::pow(inputs.squared_distance(query, node), -inputs.power / 2));
        weights += weight;
        values += weight * inputs.values[node];
    }
    return values / weights;
}

/// These faults leave noise, which cannot be recomputed. But they reach only some queries, and only so far.
std::string diagnose_rounding(const Inputs<float>& inputs, const Evidence& evidence, const Miss& miss) {
    const auto nearest_weight = [&](const Answer& answer) { return std::pow(answer.nearest, -inputs.power); };
    if (evidence.wrong_only_if([&](std::size_t, const Answer& answer, double) {
            return answer.hits == 0 && (nearest_weight(answer) > 1e30 || nearest_weight(answer) < 1e-34);
        })) {
        return fmt::format(
            "The nearest node weighs {:.1e}, and a float holds only 1e-38 to 3e38. Divide all "
            "weights by that one before you raise them to the power.",
            nearest_weight(interpolate(inputs, miss.index)));
    }
    if (inputs.node_count() > longest_sum) {
        const bool fits = evidence.wrong_only_if([&](std::size_t query, const Answer& answer, double error) {
            return error < 2 * std::abs(summed_in_floats(inputs, query) - answer.value);
        });
        return fits ? "One float cannot add this many terms: add them in parts." : "";
    }
    const auto [least, greatest] = std::minmax_element(inputs.values.begin(), inputs.values.end());
    const double range = *greatest - *least;
    if (interpolate(inputs, miss.index).hits == 0 && evidence.lies_between(*least, *greatest) &&
        evidence.wrong_only_if([&](std::size_t query, const Answer& answer, double error) {
            double squared_length = 0;
            for (const double x : inputs.queries.subspan(query * inputs.dims, inputs.dims))
                squared_length += x * x;
            const double noise = 4 * static_cast<double>(inputs.dims + 2) * unit_roundoff * squared_length;
            return error <= range * std::min(1.0, inputs.power * noise / (answer.nearest * answer.nearest));
        })) {
        return "The errors are those of |q|^2 - 2 q.x + |x|^2, which cancels here. Subtract the coordinates, "
               "then square.";
    }
    return "";
}

}  // namespace

std::string diagnose(const Inputs<float>& inputs, std::span<const float> results, const Miss& miss) {
    const Evidence evidence(inputs, results, miss);
    std::string advice = diagnose_power(inputs, evidence);
    if (advice.empty()) advice = diagnose_lost_nodes(inputs, evidence);
    if (advice.empty()) advice = diagnose_tiles(inputs, evidence);
    if (advice.empty()) advice = diagnose_hits(inputs, evidence, miss);
    if (advice.empty()) advice = diagnose_margin(inputs, evidence);
    if (advice.empty()) advice = diagnose_rounding(inputs, evidence, miss);
    return advice;
}

}  // namespace warplab::shepard_lesson
