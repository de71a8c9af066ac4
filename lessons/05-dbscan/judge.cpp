#include "judge.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>

#include "blobs.hpp"
#include "kd_tree.hpp"

namespace warplab::dbscan_lesson {
namespace {

using LabelSpan = std::span<const int>;

constexpr std::size_t most_diagnosed_points = 5'000;
constexpr int no_point = -1;

std::vector<int> neighbours_of(const Inputs& inputs, std::size_t point) {
    std::vector<int> neighbours;
    for (std::size_t j = 0; j < inputs.count(); ++j) {
        if (inputs.squared_distance(point, j) <= inputs.eps_squared())
            neighbours.push_back(static_cast<int>(j));
    }
    return neighbours;
}

std::string describe_point(const Inputs& inputs, std::size_t point) {
    std::vector<std::string> coordinates;
    for (const float x : inputs.point(point)) coordinates.push_back(fmt::format("{}", x));
    return fmt::format("point {} = ({}), which has {}, counting itself", point, join(coordinates, ", "),
                       counted(neighbours_of(inputs, point).size(), "neighbour"));
}

Mistake mistake_at(const Inputs& inputs, std::size_t point, const std::string& expected,
                   const std::string& got, const std::string& advice) {
    return {.message = fmt::format("input      {}\nexpected   {}\ngot        {}",
                                   describe_point(inputs, point), expected, got),
            .advice = advice,
            .output = "labels",
            .wrong = {point}};
}

/// Advice, if the output is right for inputs that a common slip would make of these.
std::string diagnose_slip(const Inputs& inputs, const std::function<bool(const Inputs&)>& is_right_for) {
    if (inputs.count() > most_diagnosed_points) return "";
    struct Slip {
        float eps;
        int min_points;
        const char* advice;
    };
    const float eps = inputs.eps;
    const int least = inputs.min_points;
    for (const Slip& slip : {
             Slip{
                 std::nextafter(eps, 0.0F), least,
                 "That is also the answer without the pairs that lie exactly at eps. Is your test <=, or <?"},
             Slip{eps, least + 1,
                  "That is also the answer for min_points + 1. Does a point count itself, and are exactly "
                  "min_points neighbours enough?"},
             Slip{eps, least - 1, "That is also the answer for min_points - 1. Is a point counted twice?"},
             Slip{std::sqrt(eps), least,
                  "That is also the answer when a squared distance is compared with eps. Do you compare it "
                  "with eps * eps?"},
         }) {
        if (is_right_for({inputs.points, inputs.dims, slip.eps, slip.min_points})) return slip.advice;
    }
    return "";
}

/// Whether the flags are those of a count that takes candidates only in whole warps.
bool loses_last_candidates(const Inputs& inputs, std::span<const std::uint8_t> is_core) {
    if (inputs.count() > most_diagnosed_points) return false;
    const auto end = static_cast<int>(inputs.count() / 32 * 32);
    for (std::size_t i = 0; i < is_core.size(); ++i) {
        const std::vector<int> neighbours = neighbours_of(inputs, i);
        const auto seen = std::lower_bound(neighbours.begin(), neighbours.end(), end) - neighbours.begin();
        if ((seen >= inputs.min_points) != (is_core[i] == 1)) return false;
    }
    return true;
}

/// Holds labels against a clustering. Each step relies on the ones before it.
class LabelCheck {
public:
    LabelCheck(const Inputs& inputs, const Clustering& truth, LabelSpan labels)
        : inputs_(inputs), truth_(truth), labels_(labels), first_of_(truth.clusters, no_point) {
        for (int i = 0; i < count(); ++i) {
            if (is_core(i) && first_of_[truth.cluster_of[i]] == no_point) first_of_[truth.cluster_of[i]] = i;
        }
    }

    [[nodiscard]] std::optional<Mistake> first_mistake() const {
        std::optional<Mistake> mistake = check_range();
        if (!mistake) mistake = check_whole();
        if (!mistake) mistake = check_apart();
        if (!mistake) mistake = check_borders_and_noise();
        return mistake;
    }

private:
    [[nodiscard]] int count() const { return static_cast<int>(labels_.size()); }
    [[nodiscard]] bool is_core(int i) const { return truth_.cluster_of[i] != not_core; }
    [[nodiscard]] int id_of(int cluster) const { return labels_[first_of_[cluster]]; }
    [[nodiscard]] std::string shown(int i) const { return fmt::format("labels[{}] = {}", i, labels_[i]); }

    [[nodiscard]] std::optional<Mistake> check_range() const {
        for (int i = 0; i < count(); ++i) {
            if (labels_[i] < dbscan_noise) {
                return mistake_at(
                    inputs_, i, "-1, or an id from 0 up", shown(i),
                    "No label may be below -1, so a temporary mark must be replaced before the end.");
            }
            if (labels_[i] == dbscan_noise && is_core(i)) {
                return mistake_at(inputs_, i, "an id from 0 up, since it is a core point", shown(i),
                                  "Every core point is in a cluster, if only by itself.");
            }
        }
        return std::nullopt;
    }

    /// No cluster is split.
    [[nodiscard]] std::optional<Mistake> check_whole() const {
        for (int i = 0; i < count(); ++i) {
            if (!is_core(i) || labels_[i] == id_of(truth_.cluster_of[i])) continue;
            const std::pair<int, int> link = broken_link(truth_.cluster_of[i]);
            return mistake_at(
                inputs_, link.first,
                fmt::format("the same id as point {}: both are core, and {:.7g} apart", link.second,
                            std::sqrt(inputs_.squared_distance(link.first, link.second))),
                shown(link.first) + " and " + shown(link.second),
                "A cluster is split. Follow the link between these two points: it must be found, "
                "and must last until the ids are read.");
        }
        return std::nullopt;
    }

    /// A cluster is connected, so if it has two labels, they meet at some pair of neighbours.
    [[nodiscard]] std::pair<int, int> broken_link(int cluster) const {
        const KdTree<double> tree(inputs_, 1);
        std::pair<int, int> link{no_point, no_point};
        for (int place = 0; place < count() && link.first == no_point; ++place) {
            const int i = tree.row(place);
            if (truth_.cluster_of[i] != cluster) continue;
            tree.search(place, count(), [&](int other) {
                const int j = tree.row(other);
                if (is_core(j) && labels_[j] != labels_[i]) link = {i, j};
                return link.first == no_point;
            });
        }
        return link;
    }

    /// No two clusters share an id.
    [[nodiscard]] std::optional<Mistake> check_apart() const {
        std::unordered_map<int, int> owner;
        for (const int i : first_of_) {
            const auto [other, is_new] = owner.emplace(labels_[i], i);
            if (is_new) continue;
            return mistake_at(
                inputs_, i,
                fmt::format("another id than point {}: no path of core points leads there", other->second),
                shown(i) + " and " + shown(other->second), why_merged(labels_[i]));
        }
        return std::nullopt;
    }

    [[nodiscard]] std::string why_merged(int id) const {
        std::unordered_map<int, int> touched;
        for (const Border& border : truth_.borders) {
            if (id_of(border.cluster) != id) continue;
            if (touched.emplace(border.point, border.cluster).first->second == border.cluster) continue;
            return fmt::format(
                "Two clusters with this id share the border point {}. It may take the id of either, "
                "but only a pair of core points joins clusters.",
                border.point);
        }
        return "Two clusters have one id. Only a pair of core points within eps may join them.";
    }

    [[nodiscard]] std::optional<Mistake> check_borders_and_noise() const {
        std::vector<bool> is_right(labels_.size());
        for (int i = 0; i < count(); ++i) is_right[i] = is_core(i) || labels_[i] == dbscan_noise;
        for (const Border& border : truth_.borders) is_right[border.point] = false;
        for (const Border& border : truth_.borders) {
            if (labels_[border.point] == id_of(border.cluster)) is_right[border.point] = true;
        }
        const auto i =
            static_cast<int>(std::find(is_right.begin(), is_right.end(), false) - is_right.begin());
        if (i == count()) return std::nullopt;

        std::set<std::string> choices;
        for (const int j : neighbours_of(inputs_, i)) {
            if (is_core(j)) choices.insert(std::to_string(labels_[j]));
        }
        if (choices.empty()) {
            return mistake_at(inputs_, i, "-1, since neither it nor any neighbour is core", shown(i),
                              "Only a core point passes its id on, and noise ends as -1.");
        }
        return mistake_at(
            inputs_, i, join({choices.begin(), choices.end()}, " or ") + ", the id of a core neighbour",
            shown(i),
            labels_[i] == dbscan_noise
                ? "It is a border point, not noise. Its core neighbour may come before or after it."
                : "A border point takes the final id of a core neighbour.");
    }

    const Inputs& inputs_;
    const Clustering& truth_;
    LabelSpan labels_;
    std::vector<int> first_of_;  ///< Each cluster's first core point, whose label is taken for its id.
};

}  // namespace

std::optional<Mistake> judge_cores(const Call& call, Random& /*random*/) {
    const Inputs inputs = inputs_of(call);
    const std::span<const std::uint8_t> got = call.output<std::uint8_t>("is_core");
    const std::vector<std::uint8_t> expected = core_oracle(inputs);
    const std::size_t i = std::mismatch(got.begin(), got.end(), expected.begin()).first - got.begin();
    if (i == got.size()) return std::nullopt;

    const auto is_right_for = [&](const Inputs& other) {
        return std::equal(got.begin(), got.end(), core_oracle(other).begin());
    };
    std::string advice = got[i] > 1 ? "Store 1 or 0, not the count." : diagnose_slip(inputs, is_right_for);
    if (advice.empty() && loses_last_candidates(inputs, got))
        advice =
            "That is the answer without the last candidates. Is a last batch of fewer than 32 tested too?";
    Mistake mistake = mistake_at(inputs, i, fmt::format("is_core[{}] = {}", i, int{expected[i]}),
                                 fmt::format("is_core[{}] = {}", i, int{got[i]}), advice);
    mistake.output = "is_core";
    for (std::size_t other = i + 1; other < got.size(); ++other) {
        if (got[other] != expected[other]) mistake.wrong.push_back(other);
    }
    return mistake;
}

std::optional<Mistake> judge_labels(const Call& call, Random& /*random*/) {
    const Inputs inputs = inputs_of(call);
    const LabelSpan labels = call.output<int>("labels");
    std::optional<Mistake> mistake = LabelCheck(inputs, answer_for(inputs), labels).first_mistake();
    if (!mistake) return std::nullopt;

    // In a small cloud, another fault can give just the labels that a slip would. So the broken rule is named
    // too.
    const std::string slip = diagnose_slip(inputs, [&](const Inputs& other) {
        return !LabelCheck(other, oracle(other), labels).first_mistake();
    });
    if (!slip.empty()) mistake->advice += "\n" + slip;
    return mistake;
}

}  // namespace warplab::dbscan_lesson
